import { decoderFor, detectEncoding } from "#core/formats/csv/encoding.ts";
import { RowSplitter } from "#core/formats/csv/split-rows.ts";
import type { Source } from "#core/formats/io.ts";
import type { Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type CodeSet, MOST_RULES } from "#core/survey/codes/code-set.ts";
import { USUAL_JOINING } from "#core/survey/codes/starter-set.ts";
import type { Note } from "#core/survey/note.ts";
import { readFxl } from "./read-fxl.ts";
import { headerOf, rulesOfTable } from "./read-table.ts";
import { checkCodeSet, parseSavedCodeSet } from "./saved.ts";

export const MOST_MEGABYTES = 20;

async function workbookRows(source: Source): Promise<Row[]> {
  const sheets = await (await import("#core/formats/xlsx/workbook.ts")).readSheets(source);
  return sheets.find(({ rows, hidden }) => !hidden && headerOf(rows))?.rows ?? [];
}

/** Under the delimiter that gives the header the most cells. */
function textRows(text: string): Row[] {
  const trials = (["\t", ";", ",", "|"] as const).map((delimiter) =>
    new RowSplitter({ delimiter, quote: '"' }).split(text, true),
  );
  const widths = trials.map((rows) => headerOf(rows)?.cells.length ?? 0);
  return trials[widths.indexOf(Math.max(...widths))]!;
}

/** Reads a saved code set, a Trimble feature library, or a table of codes. Throws a `Refusal`. */
export async function readCodeSet(source: Source): Promise<{ codeSet: CodeSet; notes: Note[] }> {
  if (source.size === 0) throw new Refusal("emptyFile");
  if (source.size > MOST_MEGABYTES * 2 ** 20) throw new Refusal("textFileTooLarge", { megabytes: MOST_MEGABYTES });
  const bytes = await source.read(0, source.size);
  const isWorkbook = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  const text = isWorkbook ? "" : decoderFor(await detectEncoding(bytes.subarray(0, 200_000))).decode(bytes);
  if (/^\s*\{/.test(text)) return { codeSet: parseSavedCodeSet(text), notes: [] };

  const { notes, ...read } = /^\s*</.test(text)
    ? readFxl(text)
    : rulesOfTable(isWorkbook ? await workbookRows(source) : textRows(text));
  if (read.rules.length > MOST_RULES) throw new Refusal("codeSetTooLong", { limit: MOST_RULES });
  if (read.rules.length === 0) throw new Refusal("codeSetEmpty");
  const name = source.name.replace(/(?<=.)\.[^.]*$/, "");
  return { codeSet: checkCodeSet({ name, ...USUAL_JOINING, ...read }), notes };
}
