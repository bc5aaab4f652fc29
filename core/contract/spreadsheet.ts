import Papa from "papaparse";
import type { Language } from "./languages.ts";

/** Chinese editions of Excel also run the full-width signs. A plain negative number is no formula. */
const RUNS_AS_FORMULA = /^(?!-\d+(?:[.,]\d+)?$)[=+\-@\t\r＝＋－＠]/;

/** A list as a CSV file that a spreadsheet in that language opens with a double click, and in which text stays text. */
export function csvFile(title: string, rows: string[][], language: Language): { fileName: string; text: string } {
  // Excel splits by its locale's list separator, and needs the byte order mark to take the file for UTF-8.
  const delimiter = language === "ru-RU" ? ";" : ",";
  const csv = Papa.unparse(rows, { delimiter, quotes: true, escapeFormulae: RUNS_AS_FORMULA });
  return { fileName: `${title.replaceAll(/[\\/:*?"<>|\p{Cc}]/gu, "_")}.csv`, text: `\ufeff${csv}\r\n` };
}

export const utcCell = (time: string | null): string => time?.slice(0, 19).replace("T", " ") ?? "";

/** Russian Excel takes 12.5 for a date. */
export const digitsIn =
  (language: Language) =>
  (value: number | null | undefined, places: number): string =>
    value?.toFixed(places).replace(".", language === "ru-RU" ? "," : ".") ?? "";
