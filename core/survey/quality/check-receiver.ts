import { type CheckResult, exceeds, type Finding, NOT_CHECKED } from "./finding.ts";
import type { Job } from "./job.ts";
import { SOLUTIONS } from "./solution.ts";
import type { Tolerances } from "./tolerances.ts";

/** `judge` gives undefined for a cell that says nothing. */
function checkEach(rows: Uint32Array, values: ArrayLike<number> | null, judge: (value: number) => boolean | undefined) {
  if (!values) return NOT_CHECKED;
  const findings: Finding[] = [];
  let checked = 0;
  for (const row of rows) {
    const fails = judge(values[row]!);
    if (fails !== undefined) checked++;
    if (fails) findings.push({ row, value: values[row]! });
  }
  return { checked, findings };
}

export function checkSolution({ rows, observations }: Job, { solution }: Tolerances): CheckResult {
  const worst = SOLUTIONS.indexOf(solution);
  return checkEach(rows, observations.solution, (value) => (value === 0 ? undefined : value > worst));
}

/** Controllers write 0 for the RMS and the PDOP of a point that was typed in, which is not a perfect one. */
export const checkAtMost =
  (quantity: "horizontalRms" | "verticalRms" | "pdop" | "age") =>
  ({ rows, observations }: Job, tolerances: Tolerances): CheckResult =>
    checkEach(rows, observations[quantity], (value) =>
      value > 0 || (value === 0 && quantity === "age") ? exceeds(value, tolerances[quantity]) : undefined,
    );

export function checkSatellites({ rows, observations }: Job, { satellites }: Tolerances): CheckResult {
  return checkEach(rows, observations.satellites, (value) => (value > 0 ? value < satellites : undefined));
}
