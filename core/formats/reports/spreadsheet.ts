import Papa from "papaparse";

/** What a spreadsheet would run. A number may begin with its sign. */
const FORMULA = /^(?!-?\d+(\.\d+)?$)[=+\-@\t\r]/;

/** CSV that Excel opens as UTF-8, and in which users' text stays text. */
export const spreadsheetText = (fields: string[], data: string[][]): string =>
  `\uFEFF${Papa.unparse({ fields, data }, { escapeFormulae: FORMULA })}\r\n`;
