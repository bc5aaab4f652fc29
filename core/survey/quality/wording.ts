import type { TextParams } from "#core/geodesy/refusal.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { featureName } from "#core/survey/steps/effect.ts";
import type { Check, Finding } from "./finding.ts";
import { metresPerUnitOf } from "./job.ts";
import { SOLUTIONS } from "./solution.ts";
import type { JudgedCheck, Verdict } from "./verdict.ts";

/** Gives the text of `notes.verdict.<key>`, so that the page, the report and the command line say the same. */
export type Say = (key: string, params?: TextParams) => string;

/** To three places, and never a negative zero. */
export const lengthDigits = (value: number, signed = false): string =>
  (signed && value >= 0.0005 ? "+" : "") + value.toFixed(3).replace(/^-(?=0\.000$)/, "");

/** In the layer's unit, as the crew reads it. */
export function lengthText(say: Say, space: Space, metres: number, signed = false): string {
  const digits = lengthDigits(metres / metresPerUnitOf(space), signed);
  return space.system ? `${digits}\u00A0${say(`unit.${space.system.unit}`)}` : digits;
}

export function wordingOf({ job, tolerances, status, checks, counts }: Verdict, say: Say) {
  const { table, space, observations } = job;
  const length = (metres: number, signed = false) => lengthText(say, space, metres, signed);
  const pair = (plan: number, height?: number, signed = true) =>
    height === undefined
      ? say("inPlan", { plan: length(plan) })
      : say("inPlanAndHeight", { plan: length(plan), height: length(height, signed) });
  const plain = (value: number) => String(Number(value.toFixed(2)));
  const nameOf = (row: number) => featureName(table, row);

  const limits: Record<Check, () => string> = {
    solution: () => say(`solutionLimit.${tolerances.solution}`),
    horizontalRms: () => `≤ ${length(tolerances.horizontalRms)}`,
    verticalRms: () => `≤ ${length(tolerances.verticalRms)}`,
    pdop: () => `≤ ${plain(tolerances.pdop)}`,
    satellites: () => `≥ ${plain(tolerances.satellites)}`,
    age: () => `≤ ${say("seconds", { value: plain(tolerances.age) })}`,
    repeats: () => `≤ ${pair(tolerances.repeatHorizontal, tolerances.repeatVertical, false)}`,
    duplicates: () => say("oneNameOneMark"),
    spikes: () => `≤ ${length(tolerances.spike)}`,
    pole: () => say("onePoleHeight"),
    base: () => `≤ ${length(tolerances.baseMove)}`,
    control: () => `≤ ${pair(tolerances.controlHorizontal, tolerances.controlVertical, false)}`,
  };

  const findings: Record<Check, (finding: Finding) => string> = {
    solution: ({ value }) => say(`solution.${SOLUTIONS[value]}`),
    horizontalRms: ({ value }) => length(value),
    verticalRms: ({ value }) => length(value),
    pdop: ({ value }) => plain(value),
    satellites: ({ value }) => plain(value),
    age: ({ value }) => say("seconds", { value: plain(value) }),
    repeats: ({ value, vertical }) => pair(value, vertical),
    duplicates: ({ value }) => say("namesakeAway", { distance: length(value) }),
    spikes: ({ value }) => say(value > 0 ? "aboveNeighbours" : "belowNeighbours", { height: length(Math.abs(value)) }),
    pole: ({ value, against }) => say("otherPole", { height: length(value), usual: length(Number(against)) }),
    base: ({ row, value, vertical, against }) =>
      against === undefined
        ? say("baseMoved", { by: pair(value, vertical) })
        : say("otherBase", { base: observations.baseName!(row), first: against }),
    control: ({ value, vertical, against }) => `${against}: ${pair(value, vertical)}`,
  };

  const made = checks.filter(({ checked }) => checked > 0).length;
  return {
    nameOf,
    length,
    headline: say(`headline.${status}`, { count: counts.open }),
    coverage: say("coverage", { made, all: checks.length, count: counts.points }),
    title: (check: Check) => say(`check.${check}`),
    limit: (check: Check) => limits[check](),
    finding: (check: Check, finding: Finding) => findings[check](finding),
    status: (judged: JudgedCheck) => say(`status.${judged.status}`, { number: judged.open || judged.findings.length }),
    /** What it was made on, or why it was not. */
    extent: ({ check, checked }: JudgedCheck) =>
      checked > 0 ? say("checkedPoints", { count: checked }) : say(`lacks.${check}`),
  };
}
export type Wording = ReturnType<typeof wordingOf>;
