import { knowsEllipsoid } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { takeRows } from "#core/survey/feature-table.ts";
import { reverseSteps } from "#core/survey/steps/apply-step.ts";
import { systemAtStep } from "#core/survey/steps/chain.ts";
import { textAt } from "#core/survey/text-column.ts";
import { qualityColumnsOf } from "./headings.ts";
import { type Job, metresPerUnitOf, shotAt } from "./job.ts";
import { numberInCell } from "./observations.ts";

/** Metres. A controller with no geoid writes the same number in both columns. */
const SAME_HEIGHT = 0.1;

/** Refuses to take a layer's heights as ellipsoidal where a column of its own has other ones. */
export function refuseIfNotEllipsoidal({ table, space, steps, rows }: Job): void {
  const found = qualityColumnsOf(table).find(({ quantity }) => quantity === "ellipsoidalHeight");
  if (!found || !space.system || knowsEllipsoid(space.system)) return;
  const heightAt = (row: number) => numberInCell(textAt(found.column.values, row));
  const row = rows.find((each) => !Number.isNaN(heightAt(each) + shotAt(table, each).height));
  if (row === undefined) return;
  const unit = metresPerUnitOf({ ...space, system: systemAtStep(steps, 0, space.system) });
  const observed = shotAt(reverseSteps(takeRows(table, Uint32Array.of(row)), steps), 0).height;
  if (Math.abs(observed * unit - heightAt(row) * (found.metres ?? unit)) > SAME_HEIGHT)
    throw new Refusal("heightsNotEllipsoidal", { column: found.column.name });
}
