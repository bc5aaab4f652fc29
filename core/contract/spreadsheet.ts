import Papa from "papaparse";
import { fitForFileName } from "./file-name.ts";
import type { Language } from "./languages.ts";

/**
 * Also after a separator, since a spreadsheet of another locale splits the line there whatever the quotes. Chinese
 * editions of Excel run the full-width signs too.
 */
const FORMULA_START = /(?<=^|[,;])[ "]*[=+\-@\t\r＝＋－＠]/g;
const NEGATIVE_NUMBER = /^-\d+(?:[.,]\d+)?$/;
/** It has no quote, and so cannot get out of `="…"`. */
const PLAIN = /^[\w +()./-]+$/;

/** A `code` keeps its digits, of which a spreadsheet would keep 15 and no leading zeros. */
type Cell = string | { code: string };

function written(cell: Cell): string {
  if (typeof cell === "string") return NEGATIVE_NUMBER.test(cell) ? cell : cell.replaceAll(FORMULA_START, "'$&");
  return PLAIN.test(cell.code) && /^[^A-Z]|\d/i.test(cell.code) ? `="${cell.code}"` : written(cell.code);
}

/** A list as a CSV file that a spreadsheet in that language opens with a double click, and in which text stays text. */
export function csvFile(title: string, rows: Cell[][], language: Language): { fileName: string; text: string } {
  // Excel splits by its locale's list separator, and needs the byte order mark to take the file for UTF-8.
  const delimiter = language === "ru-RU" ? ";" : ",";
  const csv = Papa.unparse(
    rows.map((row) => row.map(written)),
    { delimiter, quotes: true },
  );
  return { fileName: `${fitForFileName(title)}.csv`, text: `\ufeff${csv}\r\n` };
}

export const utcCell = (time: string | null): string => time?.slice(0, 19).replace("T", " ") ?? "";

/** Russian Excel takes 12.5 for a date. */
export const digitsIn =
  (language: Language) =>
  (value: number | null | undefined, places: number): string =>
    value?.toFixed(places).replace(".", language === "ru-RU" ? "," : ".") ?? "";
