import type { Language } from "#core/contract/languages.ts";
import { exportLayers } from "#core/formats/export-layers.ts";
import type { LayerToExport } from "#core/formats/export/place-layer.ts";
import type { Note } from "#core/survey/note.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import { encodeText } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { checkColumns, chosenFeatures, missingIdNotes } from "./choose-features.ts";
import type { ExportPlan, PlannedLayer } from "./tables.ts";

export interface ExportInput extends Omit<ExportPlan, "layers"> {
  layers: (PlannedLayer & Pick<LayerToExport, "coordinates" | "system"> & { content: StoredVersion })[];
  language: Language;
}

async function writeExport(input: ExportInput, { blobs, onProgress }: TaskContext) {
  const layers: LayerToExport[] = [];
  const notes: Note[] = [];
  for (const layer of input.layers) {
    const table = await loadVersion(blobs, layer.content);
    checkColumns(table, layer);
    notes.push(...missingIdNotes(table, layer));
    layers.push({ ...layer, table: chosenFeatures(table, layer) });
  }
  const { blob, result } = await blobs.write((sink) =>
    exportLayers({ ...input, layers, sink, encodeText, onProgress }),
  );
  return { blob, ...result, notes: [...notes, ...result.notes] };
}

export const exportTasks = { writeExport };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    writeExport: typeof writeExport;
  }
}
