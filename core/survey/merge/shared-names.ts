import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { bulkReader } from "#core/survey/text-column.ts";

const POINT = SHAPES.indexOf("point");

export function pointNamesOf(table: FeatureTable): Set<string> {
  const [nameAt, names] = [bulkReader(table.names), new Set<string>()];
  for (let row = 0; row < table.count; row++) if (table.shapes[row] === POINT) names.add(nameAt(row));
  names.delete("");
  return names;
}

export const countShared = (names: Set<string>, others: Set<string>): number =>
  [...names].filter((name) => others.has(name)).length;
