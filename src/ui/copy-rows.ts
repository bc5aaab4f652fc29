import Papa from "papaparse";
import { i18n } from "#src/i18n/i18n.ts";
import { copyText } from "./copy.ts";
import type { PointColumn } from "./point-columns.ts";
import { showToast } from "./toast.ts";

const MOST_COPIED = 100_000;
/** What a spreadsheet would run, which a negative number is not. */
const FORMULA = /^(?!-\d+([.,]\d*)?$)[=+\-@\t\r]/;

/** Tab-separated, ready to paste into a spreadsheet. */
export function copyRows(columns: PointColumn[], rows: ArrayLike<number>): void {
  if (rows.length > MOST_COPIED)
    return showToast({ type: "error", title: i18n.t("points.tooManyToCopy", { limit: MOST_COPIED }) });
  copyCells(Array.from(rows, (row) => columns.map(({ text }) => text(row))));
}

export const copyCells = (cells: string[][]): void =>
  copyText(Papa.unparse(cells, { delimiter: "\t", escapeFormulae: FORMULA }));
