import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { bulkReader } from "#core/survey/text-column.ts";

const POINT = SHAPES.indexOf("point");

export function pointNamesOf(table: FeatureTable): Set<string> {
  const [nameAt, names] = [bulkReader(table.names), new Set<string>()];
  for (let row = 0; row < table.count; row++) if (table.shapes[row] === POINT) names.add(nameAt(row));
  names.delete("");
  return names;
}

/** How many of these names the table's points have too. */
export function countShared(names: Set<string>, table: FeatureTable): number {
  let shared = 0;
  for (const name of pointNamesOf(table)) if (names.has(name)) shared++;
  return shared;
}
