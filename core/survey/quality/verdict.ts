import type { ControlList } from "#core/survey/control.ts";
import { checkBase } from "./check-base.ts";
import { checkControl } from "./check-control.ts";
import { checkNames } from "./check-names.ts";
import { checkPole } from "./check-pole.ts";
import { checkAtMost, checkSatellites, checkSolution } from "./check-receiver.ts";
import { checkSpikes } from "./check-spikes.ts";
import { type Check, type CheckResult, CHECKS } from "./finding.ts";
import type { Job } from "./job.ts";
import { type Solution, SOLUTIONS } from "./solution.ts";
import type { Tolerances } from "./tolerances.ts";

/** `accepted`: it has findings, and someone has accepted each. */
type Status = "passed" | "accepted" | "failed" | "notChecked";

export interface JudgedCheck extends CheckResult {
  check: Check;
  status: Status;
  /** Findings on points that have not been accepted. */
  open: number;
}

export interface Verdict {
  job: Job;
  tolerances: Tolerances;
  /** `notChecked` unless something about the positions was checked: names alone pass nothing. */
  status: Exclude<Status, "accepted">;
  checks: JudgedCheck[];
  /** A byte per row, set for a point with a finding that nobody has accepted. */
  isOpen: Uint8Array;
  counts: { points: number; open: number; accepted: number; rejected: number };
  /** Of all its points. Null where the file does not say. */
  solutions: Record<Solution, number> | null;
}

function countSolutions({ points, observations: { solution } }: Job): Verdict["solutions"] {
  if (!solution) return null;
  const counts = new Uint32Array(SOLUTIONS.length);
  for (const row of points) counts[solution[row]!]!++;
  return Object.fromEntries(SOLUTIONS.map((name, at) => [name, counts[at]!])) as Record<Solution, number>;
}

export function verdictOf(job: Job, tolerances: Tolerances, control: ControlList): Verdict {
  const results: Record<Check, CheckResult> = {
    solution: checkSolution(job, tolerances),
    horizontalRms: checkAtMost("horizontalRms")(job, tolerances),
    verticalRms: checkAtMost("verticalRms")(job, tolerances),
    pdop: checkAtMost("pdop")(job, tolerances),
    satellites: checkSatellites(job, tolerances),
    age: checkAtMost("age")(job, tolerances),
    ...checkNames(job, tolerances),
    spikes: checkSpikes(job, tolerances),
    pole: checkPole(job),
    base: checkBase(job, tolerances),
    control: checkControl(job, tolerances, control),
  };
  const isOpen = new Uint8Array(job.table.count);
  const checks = CHECKS.map((check): JudgedCheck => {
    const { checked, findings } = results[check];
    const open = findings.filter(({ row }) => !job.isAccepted(row, check));
    for (const { row } of open) isOpen[row] = 1;
    const status = open.length > 0 ? "failed" : findings.length > 0 ? "accepted" : checked ? "passed" : "notChecked";
    return { ...results[check], check, status, open: open.length };
  });

  const open = isOpen.reduce((sum, flag) => sum + flag, 0);
  const accepted = [...job.decisions].filter(([row, decision]) => decision === "accepted" && !isOpen[row]).length;
  const counts = { points: job.points.length, open, accepted, rejected: job.points.length - job.rows.length };
  const wasChecked = checks.some(({ check, checked }) => checked > 0 && check !== "duplicates");
  const status = open > 0 ? "failed" : wasChecked ? "passed" : "notChecked";
  return { job, tolerances, status, checks, isOpen, counts, solutions: countSolutions(job) };
}
