import { strToU8, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { filledWidth, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { xmlPartsOf } from "./parts.ts";

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Without the empty ones. */
  rows: Row[];
}

const ZIP_DAMAGE = ["zipCutShort", "fileDamaged", "zipMethodUnknown"];

export async function readSheets(source: Source): Promise<Sheet[]> {
  try {
    const parts = await xmlPartsOf(source);
    // The library fills each sheet out to a rectangle.
    if (Object.values(parts).reduce((sum, xml) => sum + cellsSpanned(xml), 0) > READ_LIMITS.sheetCells)
      throw new Refusal("sheetTooLarge", { limit: READ_LIMITS.sheetCells });
    const hidden = (parts["xl/workbook.xml"]?.match(/<(?:\w+:)?sheet\s[^<>]*>/g) ?? []).map((tag) =>
      /\sstate=["'](?:hidden|veryHidden)/.test(tag),
    );
    // It would also unpack all that a zip holds, so it gets one of the measured parts alone.
    const mended = Object.entries(parts).map(([name, xml]) => [name, strToU8(withFaultsAsText(xml))]);
    const sheets = await readWorkbook(zipSync(Object.fromEntries(mended), { level: 0 }).buffer, {
      parseNumber: numberText,
    });
    return sheets.map(({ sheet, data }, nth) => ({
      name: sheet,
      hidden: hidden[nth] ?? false,
      rows: data
        .map((values, index) => ({ line: index + 1, cells: values.map(cellText) }))
        .filter(({ cells }) => filledWidth(cells) > 0),
    }));
  } catch (error) {
    throw error instanceof Refusal && !ZIP_DAMAGE.includes(error.code) ? error : new Refusal("damagedWorkbook");
  }
}

const ERROR_CELL = /<c( [^<>]*?)t="e"([^<>/]*)>(?:<f[^<>]*>(?:[^<>]*<\/f>)?)?<v>([^<>]*)<\/v><\/c>/g;
const UNCALCULATED_CELL = /<c ((?:(?!t="str")[^<>])*)><f>([^<>]*)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/** The library gives an error, and a formula that was never calculated, as an empty cell: a height lost in silence. */
function withFaultsAsText(xml: string): string {
  const asText = (attributes: string, text: string) =>
    `<c ${/\br="\w+"/.exec(attributes)?.[0] ?? ""} t="inlineStr"><is><t>${text}</t></is></c>`;
  return xml
    .replace(ERROR_CELL, (_, before: string, after: string, error: string) => asText(before + after, error))
    .replace(UNCALCULATED_CELL, (_, attributes: string, formula: string) => asText(attributes, `=${formula}`));
}

function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [tag, letters, row] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["'][^<>]{0,500}>/g)) {
    rows = Math.max(rows, Number(row));
    // A cell that closes itself has only a style.
    if (!tag.endsWith("/>")) columns = Math.max(columns, columnNumber(letters!));
  }
  return rows * columns;
}

function columnNumber(letters: string): number {
  let number = 0;
  for (let at = 0; at < letters.length; at++) number = number * 26 + letters.charCodeAt(at) - 64;
  return number;
}

/** Excel stores 21.637 as 21.637000000000001 and shows 15 digits. Digits that are not such noise are kept. */
function numberText(stored: string): string {
  if (stored.length <= 15 && !/e/i.test(stored)) return stored;
  const shown = String(Number(Number(stored).toPrecision(15)));
  return shown.length <= 13 ? shown : String(Number(stored));
}

function cellText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (!(value instanceof Date) || Number.isNaN(value.getTime())) return "";
  // A serial date has no zone, is good to about a millisecond, and as a bare time falls on the epoch's eve.
  const [day, time] = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().slice(0, -5).split("T");
  return day! < "1899-12-31" ? time! : time === "00:00:00" ? day! : `${day} ${time}`;
}
