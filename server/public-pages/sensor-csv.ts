import type { Language } from "#core/contract/languages.ts";
import type { SensorEntry } from "#core/contract/schemas/public-pages.ts";
import { csvFile, utcCell } from "#core/contract/spreadsheet.ts";
import { translate } from "#core/contract/translator.ts";

const HEADINGS = ["serial", "iccid", "contact", "brand", "received", "done"];

export function sensorCsv(entries: SensorEntry[], language: Language) {
  const text = (key: string) => translate(language, `notes.publicPages.csv.${key}`);
  const rows = entries.map(({ serial, iccid, contact, brand, createdAt, doneAt }) => [
    ...[serial, iccid, contact, brand ?? ""].map((code) => ({ code })),
    ...[createdAt, doneAt].map(utcCell),
  ]);
  return csvFile(text("fileName"), [HEADINGS.map(text), ...rows], language);
}
