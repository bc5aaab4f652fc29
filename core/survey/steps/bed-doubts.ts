import type { Note } from "#core/survey/note.ts";
import { type Job, metresPerUnitOf } from "#core/survey/quality/job.ts";
import { SOLUTIONS } from "#core/survey/quality/solution.ts";
import type { Bed } from "./step.ts";

const FIXED = SOLUTIONS.indexOf("fixed");
/** Metres, in the Bay of Fundy. */
const LARGEST_TIDE = 17;

/** `isAgain`: another bed level reaches some of these rows. */
export function bedDoubts({ level, depthFactor }: Bed, job: Job, rows: Uint32Array, isAgain: boolean): Note[] {
  const notes: Note[] = [];
  const warn = (code: string, params?: Note["params"]) => notes.push({ code, level: "warning", params });
  const { solution } = job.observations;
  const byRtk = level.from === "rtk";
  const unfixed = byRtk && solution ? rows.filter((row) => solution[row]! > FIXED).length : 0;
  if (unfixed > 0) warn("stepBedNotFixed", { number: unfixed });
  const levels = Float64Array.from(byRtk ? [] : level.readings, ([, each]) => each).sort();
  const range = (levels.at(-1)! - levels[0]!) * metresPerUnitOf(job.space);
  if (range > LARGEST_TIDE) warn("stepTideRange", { metres: range.toFixed(1) });
  if (isAgain) warn("stepBedAgain");
  if (depthFactor < 0) warn("stepDepthsNegative");
  if (job.space.system?.height.kind === "ellipsoidal") warn(byRtk ? "stepBedEllipsoidal" : "stepTideEllipsoidal");
  return notes;
}
