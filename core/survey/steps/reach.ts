import { rowsOfIds } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { IdRange, Reach } from "./step.ts";

function holds(ranges: IdRange[], id: number): boolean {
  for (let [low, high] = [0, ranges.length - 1]; low <= high;) {
    const middle = (low + high) >> 1;
    if (id < ranges[middle]![0]) high = middle - 1;
    else if (id > ranges[middle]![1]) low = middle + 1;
    else return true;
  }
  return false;
}

export function rowsReached(table: FeatureTable, { featureIds, ranges }: Reach): Uint32Array {
  const rows = featureIds ? rowsOfIds(table, featureIds) : new Uint32Array(table.count).map((_, row) => row);
  return ranges ? rows.filter((row) => holds(ranges, table.ids[row]!)) : rows;
}

export function rangesOfRows({ ids }: FeatureTable, rows: ArrayLike<number>): IdRange[] {
  const ranges: IdRange[] = [];
  for (const id of Float64Array.from(rows, (row) => ids[row]!).sort()) {
    const last = ranges.at(-1);
    if (last && id <= last[1] + 1) last[1] = id;
    else ranges.push([id, id]);
  }
  return ranges;
}

/** Whether some feature may be in the reach of both. */
export function overlap({ ranges: one }: Reach, { ranges: other }: Reach): boolean {
  if (!one || !other) return true;
  return one.some(([first]) => holds(other, first)) || other.some(([first]) => holds(one, first));
}
