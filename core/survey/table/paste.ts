import Papa from "papaparse";
import type { Space } from "#core/survey/drawing/space.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import { isAxis } from "./cells.ts";
import { type Plan, planRows } from "./plan.ts";
import { spellingOf } from "./read-cell.ts";
import { cellText, type Field, withCell } from "./write-cell.ts";

/** The cells that a spreadsheet put on the clipboard. The apostrophe that keeps a text from running is taken off. */
export function readBlock(text: string): string[][] {
  const body = text
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/\n$/, "");
  const { data, errors } = Papa.parse<string[]>(body, { delimiter: "\t", newline: "\n" });
  // A lone quotation mark, as in 12" or "Old" oak, is no quoting.
  const rows = errors.length > 0 || data.length === 0 ? body.split("\n").map((line) => line.split("\t")) : data;
  return rows.map((cells) => cells.map((cell) => cell.replace(/^'(?=[=+\-@])/, "")));
}

export interface PasteColumn extends Field {
  editable: boolean;
}

export interface PasteTarget {
  /** In display order, from the first that is selected on. */
  rows: Uint32Array;
  columns: PasteColumn[];
  /** How many rows and columns are selected. One value, or one row, is repeated over them. */
  selected: [rows: number, columns: number];
}

const folded = (text: string) => text.trim().toLowerCase();

function withoutHeader(block: string[][], columns: PasteColumn[]): string[][] {
  const isTitle = (cell: string, i: number) =>
    [columns[i]?.title, columns[i]?.title.split(",")[0]].some((title) => title && folded(title) === folded(cell));
  return block.length > 1 && block[0]!.every(isTitle) ? block.slice(1) : block;
}

/** The table pads 1.5 to 1.500, so a coordinate that comes back equal is no change. */
function isSameCoordinate(feature: Feature, { key }: Field, typed: string, space: Space): boolean {
  const before = isAxis(key) && cellText(feature, key, space);
  return Boolean(before) && typed.trim() !== "" && Number(typed) === Number(before);
}

/** Rows past the table's end become new points, where the block has both coordinates. Computed columns are passed over. */
export function planPaste(
  table: FeatureTable,
  pasted: string[][],
  { rows, columns, selected }: PasteTarget,
  space: Space,
  decimalComma: boolean,
): Plan | "tooWide" | "tooLong" {
  let block = withoutHeader(pasted, columns);
  if (block.length === 1 && block[0]!.length === 1) block = [Array<string>(selected[1]).fill(block[0]![0]!)];
  if (block.some((cells) => cells.slice(columns.length).some((cell) => cell.trim() !== ""))) return "tooWide";
  const spelling = spellingOf(block.flat(), decimalComma);
  if (block.length === 1) block = Array<string[]>(Math.max(selected[0], 1)).fill(block[0]!);

  const beyond = block.slice(rows.length).filter((cells) => cells.some((cell) => cell.trim() !== ""));
  const width = beyond.reduce((most, cells) => Math.max(most, cells.length), 0);
  const keys = columns.slice(0, width).map(({ key }) => key);
  if (beyond.length > 0 && !(keys.includes("north") && keys.includes("east"))) return "tooLong";
  const own = Array.from(rows.subarray(0, block.length));
  const lines = [...block.slice(0, own.length), ...beyond];

  return planRows(table, [...own, ...beyond.map((_, i) => table.count + i)], (write, _, nth) => {
    const isNew = nth >= own.length;
    columns.slice(0, isNew ? width : lines[nth]!.length).forEach((column, i) => {
      const typed = lines[nth]![i] ?? "";
      if (!column.editable) return;
      write(column, typed, (feature) => {
        if (isNew && typed.trim() === "" && (column.key === "north" || column.key === "east")) return "needsCoordinate";
        return isSameCoordinate(feature, column, typed, space)
          ? feature
          : withCell(feature, column, typed, { space, spelling });
      });
    });
  });
}
