import type { Offset } from "#core/survey/compare/gauge.ts";
import { tableOfFeatures } from "#core/survey/editing/apply-changes.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Step } from "#core/survey/layer.ts";
import { applySteps } from "#core/survey/steps/apply-step.ts";
import type { Merging } from "./prepare.ts";
import { type Differing, sizeOf } from "./replace.ts";

/**
 * Gives each point the movement that the user will see. A file that was processed again may or may not have had the
 * corrections made in it, so unless `keepsSteps` says, moved points keep theirs if that moves them less.
 */
export function withShownMovements(merging: Merging, all: Differing[], forNew: Step[], keepsSteps?: boolean) {
  const { target, gauge, baked } = merging;
  const points = all.filter(({ offset }) => offset);
  function shown(side: "now" | "file", steps: Step[]) {
    const table = applySteps(tableOfFeatures(points.map((each) => each[side])), steps);
    return points.map((_, row) => featureAt(table, row).vertices[0]!);
  }
  const now = shown("now", target.steps);
  const offsetsUnder = (steps: Step[]) => shown("file", steps).map((to, at) => gauge.offset(now[at]!, to));
  const [kept, anew] = [offsetsUnder(target.steps), offsetsUnder(forNew)];
  const total = (offsets: Offset[]) =>
    offsets.reduce((sum, offset, at) => sum + (points[at]!.moved ? sizeOf({ offset }) : 0), 0);

  const keeps = keepsSteps ?? (baked.length === 0 && total(kept) <= total(anew));
  const offsets = new Map(points.map((each, at) => [each, (keeps || !each.moved ? kept : anew)[at]!]));
  return { keepsSteps: keeps, differing: all.map((each) => ({ ...each, offset: offsets.get(each) ?? null })) };
}
