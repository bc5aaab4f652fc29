import { basesOf } from "#core/survey/quality/bases.ts";
import type { Check, Finding } from "#core/survey/quality/finding.ts";
import { type Job, metresPerUnitOf } from "#core/survey/quality/job.ts";
import { newDraft, type StepDraft } from "./draft.ts";
import { rangesOfRows } from "./reach.ts";
import { typedAs } from "#core/survey/drawing/typed-form.ts";

/** The correction that would mend a finding, with all the points that share its cause. Null where none would. */
export function remedyFor(job: Job, check: Check, { row, value, other, against }: Finding): StepDraft | null {
  const { table, points, space, observations } = job;
  const over = (holds: (row: number) => boolean) =>
    ({ scope: "given", given: { featureIds: null, ranges: rangesOfRows(table, points.filter(holds)) } }) as const;

  if (check === "pole") {
    const [recorded, actual] = [value, Number(against)].map((metres) => typedAs(metres / metresPerUnitOf(space)));
    return { ...newDraft("pole", { recorded, actual }), ...over((each) => observations.pole![each] === value) };
  }
  if (check === "control")
    return { ...newDraft("shift"), tie: { from: `shot ${table.ids[row]}`, to: `control ${against}` } };
  const bases = check === "base" && basesOf(job);
  if (!bases || bases.space !== space || other === undefined) return null;
  const [moved, first] = [bases.ofRow[row], bases.ofRow[other]];
  if (moved === first) return null;
  const tie = { from: `base ${moved}`, to: `base ${first}` };
  return { ...newDraft("shift"), tie, ...over((each) => bases.ofRow[each] === moved) };
}
