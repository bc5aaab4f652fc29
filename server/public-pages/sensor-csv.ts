import Papa from "papaparse";
import type { Language } from "#core/contract/languages.ts";
import type { SensorEntry } from "#core/contract/schemas/public-pages.ts";
import { translate } from "#core/contract/translator.ts";

const HEADINGS = ["serial", "iccid", "contact", "brand", "received", "done"];

/** It has no quote, and so cannot get out of `="…"`. */
const PLAIN = /^[\w +()./-]+$/;

/** Also after a separator, since a spreadsheet of another locale splits the line there whatever the quotes. */
const FORMULA_START = /(?<=^|[,;])[ "]*[=+\-@]/g;

/** A spreadsheet keeps 15 digits of a number and drops its leading zeros, but leaves `="…"` as the text that it is. */
function asText(cell: string): string {
  if (PLAIN.test(cell) && /^[^A-Z]|\d/i.test(cell)) return `="${cell}"`;
  return cell.replaceAll(FORMULA_START, "'$&");
}

const timeOf = (iso: string | null) => iso?.slice(0, 19).replace("T", " ") ?? "";

export function sensorCsv(entries: SensorEntry[], language: Language) {
  const text = (key: string) => translate(language, `notes.publicPages.csv.${key}`);
  const rows = entries.map(({ serial, iccid, contact, brand, createdAt, doneAt }) => [
    ...[serial, iccid, contact, brand ?? ""].map(asText),
    ...[createdAt, doneAt].map(timeOf),
  ]);
  // Excel splits by its locale's list separator, and needs the byte order mark to take the file for UTF-8.
  const csv = Papa.unparse([HEADINGS.map(text), ...rows], {
    delimiter: language === "ru-RU" ? ";" : ",",
    quotes: true,
  });
  return { fileName: `${text("fileName")}.csv`, text: `\ufeff${csv}\r\n` };
}
