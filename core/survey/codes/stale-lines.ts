import type { FeatureTable } from "#core/survey/features.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { LINEWORK_COLUMNS } from "./linework.ts";

export const sourcesOf = ({ attributes }: FeatureTable) =>
  attributes.find(({ name }) => name === LINEWORK_COLUMNS[0])?.values;

/** How many of the lines that were joined from `source` have a vertex where it now has no point, or a rejected one. */
export function countStaleLines(lines: FeatureTable, source: string, points: FeatureTable): number {
  const sources = sourcesOf(lines);
  const sourceAt = sources ? bulkReader(sources) : () => null;
  const joined = new Uint32Array(lines.count).map((_, row) => row).filter((row) => sourceAt(row) === source);
  if (joined.length === 0) return 0;

  const keyOf = ({ north, east }: FeatureTable, at: number) => `${north[at]} ${east[at]}`;
  const [heights, rejected] = [new Map<string, number[]>(), rejectedRows(points)];
  for (let row = 0; row < points.count; row++) {
    const at = points.vertexStarts[row]!;
    const key = keyOf(points, at);
    if (!rejected.has(row)) (heights.get(key) ?? heights.set(key, []).get(key)!).push(points.height[at]!);
  }
  return joined.filter((row) => {
    for (let at = lines.vertexStarts[row]!; at < lines.vertexStarts[row + 1]!; at++)
      if (!heights.get(keyOf(lines, at))?.includes(lines.height[at]!)) return true;
    return false;
  }).length;
}
