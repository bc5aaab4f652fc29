import { textAt } from "#core/survey/text-column.ts";
import { decisionColumnsOf } from "./decisions.ts";
import type { Verdict } from "./verdict.ts";
import type { Wording } from "./wording.ts";

/** By row, in words: all that the checks have against each of these points. */
export function faultsOf({ checks }: Verdict, wording: Wording, isWanted: (row: number) => boolean) {
  const faults = new Map<number, string[]>();
  for (const { check, findings } of checks) {
    for (const finding of findings.filter(({ row }) => isWanted(row))) {
      const own = faults.get(finding.row) ?? faults.set(finding.row, []).get(finding.row)!;
      own.push(`${wording.title(check)}: ${wording.finding(check, finding)}`);
    }
  }
  return faults;
}

export function reasonReader({ job }: Verdict): (row: number) => string {
  const values = decisionColumnsOf(job.table).reason?.values;
  return (row) => (values ? textAt(values, row) : "");
}

/** The points to shoot again, in the order of the survey: those rejected, and those with a finding still open. */
export function resurveyList(verdict: Verdict, wording: Wording, rejectedWord: string): { row: number; why: string }[] {
  const { job, isOpen } = verdict;
  const [faults, reasonAt] = [faultsOf(verdict, wording, (row) => isOpen[row] === 1), reasonReader(verdict)];
  const rows = job.points.filter((row) => isOpen[row] || job.decisions.get(row) === "rejected");
  return Array.from(rows, (row) => ({
    row,
    why: faults.get(row)?.join("; ") ?? [rejectedWord, reasonAt(row)].filter(Boolean).join(": "),
  }));
}
