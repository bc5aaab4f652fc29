import type { OutputLayer } from "#core/formats/writer.ts";
import { takeRows } from "#core/survey/feature-table.ts";
import { type Bounds, type FeatureTable, JOINS } from "#core/survey/features.ts";
import { endOf, kindOf } from "./geometry.ts";

const NEW_PART = JOINS.indexOf("newPart");
const NEW_HOLE = JOINS.indexOf("newHole");

/** Whether `geometryAt` would give several parts. */
export function isMulti(table: FeatureTable, row: number): boolean {
  const kind = kindOf(table, row);
  for (let at = table.vertexStarts[row]! + 1, end = endOf(table, row); at < end; at++) {
    const join = table.joins[at];
    if (kind === "point" || join === NEW_PART || (kind === "line" && join === NEW_HOLE)) return true;
  }
  return false;
}

export function someRow(table: FeatureTable, test: (table: FeatureTable, row: number) => boolean): boolean {
  for (let row = 0; row < table.count; row++) if (test(table, row)) return true;
  return false;
}

/** Around the positions of rows `first` up to `end`, strays and all. */
export function boxOf(table: FeatureTable, first = 0, end = table.count): Bounds {
  const box: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (let row = first; row < end; row++) {
    for (let at = table.vertexStarts[row]!, last = endOf(table, row); at < last; at++) {
      const east = table.east[at]!;
      const north = table.north[at]!;
      if (east < box[0]) box[0] = east;
      if (north < box[1]) box[1] = north;
      if (east > box[2]) box[2] = east;
      if (north > box[3]) box[3] = north;
    }
  }
  return first < end ? box : [0, 0, 0, 0];
}

/** For formats whose tables hold one type of geometry. The largest piece is first, and an empty layer is one piece. */
export function splitLayer(
  { table }: OutputLayer,
  keyOf: (table: FeatureTable, row: number) => string,
): { key: string; table: FeatureTable }[] {
  const rowsByKey = new Map<string, number[]>();
  for (let row = 0; row < table.count; row++) {
    const key = keyOf(table, row);
    if (!rowsByKey.get(key)?.push(row)) rowsByKey.set(key, [row]);
  }
  if (rowsByKey.size < 2) return [{ key: [...rowsByKey.keys()][0] ?? "points", table }];
  return [...rowsByKey]
    .map(([key, rows]) => ({ key, table: takeRows(table, rows) }))
    .sort((a, b) => b.table.count - a.table.count);
}
