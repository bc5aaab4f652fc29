import { knowsEllipsoid, outsideControlTest } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { asEllipsoidal } from "#core/geodesy/geoid.ts";
import type { Note } from "#core/survey/note.ts";
import { refuseIfNotEllipsoidal } from "#core/survey/quality/ellipsoidal-column.ts";
import { metresPerUnitOf, planLength, shotAt } from "#core/survey/quality/job.ts";
import { bedDoubts } from "./bed-doubts.ts";
import type { Bench } from "./bench.ts";
import { checkChain } from "./chain.ts";
import { planUnits } from "./draft.ts";
import { type Effect, effectOf, featureName } from "./effect.ts";
import { overlap } from "./reach.ts";
import { isConversion, type Step } from "./step.ts";

/** An autonomous base is wrong by metres. More than this is a wrong point or a wrong system. */
const LARGE_SHIFT_METRES = 15;

function doubtsOf(step: Step, { job, site, steps, at, stored }: Bench, { rows, after, lostHeights }: Effect): Note[] {
  const notes: Note[] = [];
  const warn = (code: string, params?: Note["params"]) => notes.push({ code, level: "warning", params });
  if (lostHeights.length > 0)
    warn(step.kind === "bed" ? "stepNoBed" : "stepLosesHeights", {
      number: lostHeights.length,
      feature: featureName(stored, lostHeights[0]!),
    });
  if (step.kind === "shift") {
    const per = planUnits(site);
    const length = Math.hypot(planLength({ north: step.north * per.north, east: step.east * per.east }), step.height);
    if (length * metresPerUnitOf(job.space) > LARGE_SHIFT_METRES)
      warn("stepLargeShift", { metres: LARGE_SHIFT_METRES });
  }
  const isAgain = steps.some((each, place) => place !== at && each.kind === step.kind && overlap(each, step));
  if (step.kind === "pole" && isAgain) warn("stepPoleAgain");
  if (step.kind === "bed") notes.push(...bedDoubts(step, job, rows, isAgain));
  if (!isConversion(step)) return notes;

  const { from, to } = step;
  if (step.ellipsoidal && !knowsEllipsoid(from))
    warn(from.height.kind === "orthometric" ? "stepGeoidTwice" : "stepTakenAsEllipsoidal");
  const isOutside = outsideControlTest(to);
  const outside = to.calibration
    ? rows.filter((row) => isOutside(shotAt(after, row).north, shotAt(after, row).east))
    : [];
  if (outside.length > 0) warn("stepOutsideControl", { number: outside.length });
  return [...notes, ...createTransform(step.ellipsoidal ? asEllipsoidal(from) : from, to).remarks];
}

/** What a step would do in its place. It throws a `Refusal` for one that the server would not take. */
export function previewOf(step: Step, bench: Bench): { steps: Step[]; effect: Effect; notes: Note[] } {
  const steps = bench.steps.toSpliced(bench.at, 1, step);
  checkChain(steps, bench.observed);
  if (isConversion(step) && step.ellipsoidal) refuseIfNotEllipsoidal(bench.job);
  const effect = effectOf(bench.stored, step);
  const { rows, lostPositions: lost } = effect;
  if (rows.length === 0) throw new Refusal("stepReachesNothing");
  if (lost.length > 0) {
    const params = { step: bench.at + 1, number: lost.length, feature: featureName(bench.stored, lost[0]!) };
    throw new Refusal("stepLosesPositions", params);
  }
  return { steps, effect, notes: doubtsOf(step, bench, effect) };
}
