import { create } from "zustand";
import { RowSplitter } from "#core/formats/csv/split-rows.ts";
import type { ImportableTable } from "#core/formats/road-table/headings.ts";
import { headedText, PLAN_TABLES } from "#core/formats/road-table/open.ts";
import { readRoadTable, type RoadTable } from "#core/formats/road-table/table.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { readCell, type Spelling } from "#core/survey/road/cells.ts";
import { type AnyRow, columnsOf, filled, ROAD_LIMITS, type TableName } from "#core/survey/road/road.ts";
import { offerUndo, type OpenRoad } from "#src/features/roads/use-road.ts";
import { showWholeRoad } from "#src/features/roads/view.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { noteText } from "#src/i18n/notes.ts";
import { showToast } from "#src/ui/toast.ts";
import { rowsOf, withRows } from "./tables.ts";

export interface Destination {
  table: TableName;
  template: number;
}

/** The table dialog, while it is open. */
export const useTableDialog = create<{ asked: (Destination & { text: string }) | null }>(() => ({ asked: null }));

/** A plan's table may be replaced by one of the other method. Of two that fit as well, its own wins. */
export function tablesFor(table: TableName): ImportableTable[] {
  if (table === "templates") return [];
  return PLAN_TABLES.includes(table) ? [...new Set([table, ...PLAN_TABLES])] : [table];
}

/** Refuses a table that does not suit the road. */
export function checkFit({ design }: OpenRoad, { table, rows, unit }: RoadTable): void {
  if (unit && (unit === "metre") !== (design.unit === "metre")) throw new Refusal("road.otherUnit");
  if (table === "parts" && rows.length > ROAD_LIMITS.parts)
    throw new Refusal("road.tooManyRows", { limit: ROAD_LIMITS.parts });
}

export function replaceTable(
  { road, change, editor }: OpenRoad,
  { table, rows, lettering }: RoadTable,
  template: number,
): void {
  const isPlan = PLAN_TABLES.includes(table);
  change({
    ...withRows(road, table, template, rows),
    ...(isPlan && { lettering: { ...road.lettering, ...lettering } }),
  });
  if (isPlan) showWholeRoad();
  offerUndo(editor, i18n.t("roads.rowsRead", { count: rows.length }));
}

/** Cells with no headings fill the table from a cell, as in a spreadsheet. */
function filledFrom(
  rows: AnyRow[],
  table: TableName,
  row: number,
  field: string,
  text: string,
  spelling: Spelling,
): AnyRow[] {
  const all = columnsOf(table);
  const columns = all.slice(all.findIndex(([each]) => each === field));
  const delimiter =
    (["\t", ";"] as const).find((mark) => text.includes(mark)) ?? (/\.\d.*,|,.*\.\d|,.*,/.test(text) ? "," : "\t");
  const pasted = new RowSplitter({ delimiter, quote: '"' }).split(text, true);
  const grown = [...rows];
  for (const { line, cells } of pasted) {
    if (cells.slice(columns.length).some(Boolean)) throw new Refusal("road.pasteTooWide", { columns: columns.length });
    const read = columns.slice(0, cells.length).map(([each, kind], at) => [each, readCell(kind, cells[at]!, spelling)]);
    grown[row + line - 1] = filled({ ...grown[row + line - 1], ...Object.fromEntries(read) });
  }
  return Array.from(grown, (each) => each ?? {});
}

/** A table with headings replaces the whole. Where there is anything to say or to ask of it, the dialog does. */
export function pasteInto(
  open: OpenRoad,
  at: Destination & { row: number; field: string },
  text: string,
  spelling: Spelling,
  most: number,
): void {
  const { road, change } = open;
  const { table, template } = at;
  const outcome = orRefusal(() => {
    const found = headedText(text, tablesFor(table));
    if (found) {
      const read = orRefusal(() => readRoadTable(found, {}, road.lettering));
      const isPlain =
        !(read instanceof Refusal) &&
        !read.axesUnknown &&
        read.notes.length + read.doubts.length === 0 &&
        !orRefusal(() => checkFit(open, read));
      return isPlain
        ? replaceTable(open, read, template)
        : useTableDialog.setState({ asked: { table, template, text } });
    }
    const before = rowsOf(road, table, template);
    const rows = filledFrom(before, table, at.row, at.field, text, spelling);
    if (rows.length > most) throw new Refusal("road.tooManyRows", { limit: most });
    change(withRows(road, table, template, rows));
  });
  if (outcome instanceof Refusal) showToast({ type: "error", title: noteText(i18n.t, outcome), lasting: true });
}
