import type { FeatureTable } from "#core/survey/features.ts";
import { daysOf } from "./dates.ts";
import { isHidden } from "./groups.ts";
import type { LayerStyle } from "./layer-style.ts";

export interface Time {
  /** The first and the last day on show. */
  range: [from: number, to: number];
  /** The day of the features that have none of their own. */
  layerDay: number;
}

export const isOnShow = (day: number, [from, to]: Time["range"]): boolean => day >= from && day <= to;

/** Whether a row is on the map: neither in a hidden group nor outside the time slider's dates. */
export function presenceOf(table: FeatureTable, style: LayerStyle, time?: Time | null): (row: number) => boolean {
  const days = time && daysOf(table, style)?.byRow;
  const groups = new Set(style.hiddenGroups);
  const hidden = table.looks?.list.map(({ group }) => isHidden(group, groups)) ?? [];
  const ungrouped = isHidden(undefined, groups);
  return (row) =>
    (!time || isOnShow(days?.[row] || time.layerDay, time.range)) &&
    !(hidden[table.looks?.indexes[row] ?? -1] ?? ungrouped);
}
