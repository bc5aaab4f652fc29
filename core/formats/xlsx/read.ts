import type { Reader, Reading } from "#core/formats/reader.ts";
import { findFrame, holdsMeasures } from "#core/formats/table/frame.ts";
import { namedPairs, readHeading } from "#core/formats/table/headings.ts";
import { readTable } from "#core/formats/table/read-table.ts";
import { SAMPLE_ROWS, type Table } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { readSheets, type Sheet } from "./workbook.ts";

const RUN_ROWS = 5000;

export const read: Reader = async (request): Promise<Reading> => {
  const sheets = await readSheets(request.sources[0]);
  const names = sheets.map(({ name }) => name);
  const wanted = request.settings.sheet;
  if (wanted !== undefined) {
    const sheet = sheets.find(({ name }) => name === wanted);
    if (!sheet) throw new Refusal("noSuchSheet", { sheet: wanted, sheets: names.join(", ") });
    return readTable(tableOf(sheet, names), request);
  }

  const ranked = sheets
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => ({ sheet, promise: promiseOf(sheet) }))
    .toSorted((a, b) => Number(a.sheet.hidden) - Number(b.sheet.hidden) || b.promise - a.promise);
  const best = ranked.find(({ promise }) => promise > 0) ?? ranked[0];
  if (!best) throw new Refusal("emptyFile");

  const reading = readTable(tableOf(best.sheet, names), request);
  const rivals = ranked.filter((other) => other !== best && other.promise > 0 && !other.sheet.hidden);
  const params = { sheet: best.sheet.name, others: rivals.map(({ sheet }) => sheet.name).join(", ") };
  if (rivals.length > 0) reading.questions.push({ code: "severalSheets", level: "warning", params });
  else if (ranked.length > 1) reading.notes.unshift({ code: "sheetChosen", level: "info", params });
  return reading;
};

/** 2 for a sheet that names its coordinates, 1 for one that is mostly rows of numbers, 0 for a cover or notes. */
function promiseOf(sheet: Sheet): number {
  const { header, body } = findFrame(tableOf(sheet, []), undefined);
  const measured = body.filter(holdsMeasures).length;
  if (measured > 0 && header && namedPairs(header.cells.map(readHeading)).length > 0) return 2;
  return measured > body.length / 2 ? 1 : 0;
}

function tableOf({ name, rows }: Sheet, sheets: string[]): Table {
  return {
    sample: rows.slice(0, SAMPLE_ROWS),
    *runs() {
      for (let at = 0; at < rows.length; at += RUN_ROWS)
        yield { rows: rows.slice(at, at + RUN_ROWS), progress: Math.min((at + RUN_ROWS) / rows.length, 1) };
    },
    settings: { format: "xlsx", sheet: name },
    sheets,
  };
}
