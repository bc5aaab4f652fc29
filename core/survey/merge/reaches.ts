import type { FeatureTable } from "#core/survey/features.ts";
import type { Change, Step } from "#core/survey/layer.ts";
import { rangesOfRows, rowsReached } from "#core/survey/steps/reach.ts";
import { isConversion } from "#core/survey/steps/step.ts";

interface Target {
  target: { base: FeatureTable; changes: Change[]; steps: Step[] };
}

/** Such a step says what system the layer is in, so it reaches every feature. */
export const placesLayer = (step: Step): boolean => isConversion(step) && step.replaces !== undefined;

/** The places, among a layer's steps, of those that the user has chosen for the new positions too. */
export type Extended = ReadonlySet<number>;

/** What a new position goes through, whatever id it has. */
export const stepsForNew = (steps: Step[], extended: Extended): Step[] =>
  steps.flatMap((step, at) =>
    placesLayer(step) || extended.has(at) ? { ...step, featureIds: null, ranges: undefined } : [],
  );

/** A step's reach depends on ids alone. */
export function withIds(table: FeatureTable, ids: Iterable<number>): FeatureTable {
  const column = Float64Array.from(ids);
  return { ...table, ids: column, count: column.length };
}

/** A base shift or a pole height mends one day's mistake. A bed level for the whole layer says what its heights are. */
export function usuallyExtended({ target: { steps }, baked }: Target & { baked: Step[] }): Extended {
  if (baked.some(({ kind }) => kind === "bed")) return new Set();
  return new Set(
    steps.flatMap(({ kind, featureIds, ranges }, at) => (kind === "bed" && !featureIds && !ranges ? at : [])),
  );
}

/** The target's steps, reaching what they did, and the features with `renewed` positions only where that was chosen. */
export function stepsAfterMerge({ target }: Target, renewed: Set<number>, extended: Extended): Step[] {
  const fresh = withIds(target.base, renewed);
  let all: FeatureTable | undefined;
  return target.steps.map((step, at) => {
    const wanted = extended.has(at);
    if (placesLayer(step) || rowsReached(fresh, step).length === (wanted ? renewed.size : 0)) return step;
    // Deleted features stay in reach, since an undo may bring them back.
    all ??= withIds(target.base, new Set([...target.base.ids, ...target.changes.map(({ id }) => id), ...renewed]));
    const reached = new Uint8Array(all.count);
    for (const row of rowsReached(all, step)) reached[row] = 1;
    const rows: number[] = [];
    all.ids.forEach((id, row) => (renewed.has(id) ? wanted : reached[row]) && rows.push(row));
    return { ...step, featureIds: null, ranges: rangesOfRows(all, rows) };
  });
}
