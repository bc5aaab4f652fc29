import { detectEncoding, decoderFor } from "#core/formats/csv/encoding.ts";
import { RowSplitter } from "#core/formats/csv/split-rows.ts";
import type { Source } from "#core/formats/io.ts";
import { isColumnNumbering } from "#core/formats/table/frame.ts";
import { cellAt, filledWidth, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Delimiter, ReadSettings } from "#core/survey/read-settings.ts";
import { withCellsSeen } from "./columns.ts";
import { findHeader, type Header } from "./header.ts";
import type { ImportableTable } from "./headings.ts";

export interface HeadedRows {
  header: Header;
  /** Those below it that hold something. */
  rows: Row[];
  settings: ReadSettings;
}

export const MOST_MEGABYTES = 2;
const DELIMITERS: Delimiter[] = ["\t", ";", ",", "|", " "];

function headed(all: Row[], tables: ImportableTable[], settings: ReadSettings): HeadedRows | undefined {
  const rows = all.filter(({ cells }) => filledWidth(cells) > 0);
  const header = findHeader(rows, tables);
  const body = rows.slice(header?.bodyAt).filter((row, at) => at > 0 || !isColumnNumbering(row));
  return header && { header: withCellsSeen(header, body), rows: body, settings };
}

/** The delimiter is the one under which the headings make sense. */
export function headedText(text: string, tables: ImportableTable[], given?: Delimiter): HeadedRows | undefined {
  for (const delimiter of given ? [given] : DELIMITERS) {
    const splitter = () => new RowSplitter({ delimiter, quote: '"' });
    if (!headed(splitter().split(text.slice(0, 20_000), true), tables, {})) continue;
    const found = headed(splitter().split(text, true), tables, { delimiter });
    // Between blanks an empty cell cannot be seen, and would shift those after it.
    if (delimiter !== " " || found?.rows.every(({ cells }) => cells.length === found.header.texts.length)) return found;
  }
  return undefined;
}

/** Of a text file, or of the first sheet of a workbook that has such a table. */
export async function headedFile(source: Source, tables: ImportableTable[], settings: ReadSettings) {
  if (source.size > MOST_MEGABYTES * 2 ** 20) throw new Refusal("textFileTooLarge", { megabytes: MOST_MEGABYTES });
  const bytes = await source.read(0, source.size);
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    const sheets = await (await import("#core/formats/xlsx/workbook.ts")).readSheets(source);
    const wanted = sheets.filter(({ name, hidden }) =>
      settings.sheet === undefined ? !hidden : name === settings.sheet,
    );
    return wanted.map(({ name, rows }) => headed(rows, tables, { sheet: name })).find(Boolean);
  }
  const encoding = settings.encoding ?? (await detectEncoding(bytes.subarray(0, 200_000)));
  const found = headedText(decoderFor(encoding).decode(bytes), tables, settings.delimiter);
  return found && { ...found, settings: { ...found.settings, encoding } };
}

export const PLAN_TABLES: ImportableTable[] = ["intersections", "elements"];

const CORNER_NAME = /^(?:JD|PI|IP|ВУ|交点)/iu;

/** Whether a table is surely a road's. A list of trees has a radius too, so that alone is not enough. */
export async function holdsRoad(source: Source, settings: ReadSettings): Promise<boolean> {
  if (source.size > MOST_MEGABYTES * 2 ** 20) return false;
  const found = await headedFile(source, PLAN_TABLES, settings).catch((error: unknown) => {
    // The reader of points meets the same fault, and reports it.
    if (!(error instanceof Refusal)) throw error;
  });
  if (!found) return false;
  const { table, columns } = found.header;
  const has = (...fields: string[]) => fields.some((field) => columns.has(field));
  if (table === "elements") return has("azimuth") && has("north", "x");
  const hasCorners = found.rows.some(({ cells }) => CORNER_NAME.test(cellAt(cells, columns.get("name")?.[0] ?? 0)));
  return has("radius") && (has("spiral", "spiralIn", "parameterIn") || hasCorners);
}
