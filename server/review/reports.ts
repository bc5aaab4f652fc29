import type { Language } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import { exportLayers } from "#core/formats/export-layers.ts";
import { qualityReport, type ReportOrder } from "#core/formats/reports/quality-report.ts";
import { resurveyLayer } from "#core/formats/reports/resurvey-list.ts";
import type { Say } from "#core/survey/quality/wording.ts";
import { encodeText } from "#server/platform/file-io.ts";

export const sayIn =
  (language: Language): Say =>
  (key, params) =>
    translate(language, `notes.verdict.${key}`, params);

export type Subject = Pick<ReportOrder, "verdict" | "control" | "about" | "footprint"> & { language: Language };

function quality(subject: Subject): string {
  const notes = subject.verdict.checks.flatMap((check) => check.notes ?? []);
  const remarks = notes.map(({ code, params }) => translate(subject.language, `notes.${code}`, params));
  return qualityReport({ ...subject, remarks, say: sayIn(subject.language) });
}

async function resurvey({ verdict, about, language }: Subject): Promise<string> {
  const chunks: Uint8Array[] = [];
  const layers = [resurveyLayer(about.layer, verdict, sayIn(language))];
  const sink = { write: async (bytes: Uint8Array) => void chunks.push(bytes.slice()) };
  await exportLayers({ format: "csv", layers, language, sink, encodeText });
  return Buffer.concat(chunks).toString();
}

export const REPORTS = {
  quality: { extension: "html", mediaType: "text/html", write: quality },
  resurvey: { extension: "csv", mediaType: "text/csv", write: resurvey },
};
