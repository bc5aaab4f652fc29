import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Placement, Step } from "#core/survey/layer.ts";
import { shotAt } from "#core/survey/quality/job.ts";
import { systemAtStep } from "#core/survey/steps/chain.ts";
import { rangesOfRows, rowsReached } from "#core/survey/steps/reach.ts";
import { lengthRatio, shiftInSystem } from "#core/survey/steps/shift-vector.ts";
import type { Pole, Shift } from "#core/survey/steps/step.ts";
import { placesLayer, withIds } from "./reaches.ts";

export const isPortable = (step: Step): step is Shift | Pole => step.kind === "shift" || step.kind === "pole";

/** Shifts and pole heights mean the same before a conversion as after it. Other corrections depend on their place in the list. */
export const canCarry = (steps: Step[]): boolean => steps.every((step) => isPortable(step) || placesLayer(step));

/** The source's corrections, for its features as `incoming` has them: in `system`, with the source's ids. */
export function stepsToCarry(
  { steps, placement }: { steps: Step[]; placement: Placement | null },
  incoming: FeatureTable,
  system: CoordinateSystem | null,
): Step[] {
  return steps.flatMap((step, at): Step | [] => {
    const [row] = rowsReached(incoming, step);
    if (!isPortable(step) || row === undefined) return [];
    const { after: _after, ...own } = step;
    const from = systemAtStep(steps, at, placement?.system ?? null);
    if (own.kind === "shift") return { ...own, ...shiftInSystem(own, from, system, shotAt(incoming, row)) };
    const ratio = lengthRatio(from, system);
    return { ...own, recorded: own.recorded * ratio, actual: own.actual * ratio };
  });
}

/** Those steps over the ids that the source's rows have been given. */
export function carriedOver(steps: Step[], incoming: FeatureTable, idOfRow: Map<number, number>): Step[] {
  return steps.flatMap((step) => {
    const ids = Array.from(rowsReached(incoming, step)).flatMap((row) => idOfRow.get(row) ?? []);
    const ranges = rangesOfRows(withIds(incoming, ids), [...ids.keys()]);
    return ids.length > 0 ? { ...step, featureIds: null, ranges } : [];
  });
}
