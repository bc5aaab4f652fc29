import { rowsReached } from "#core/survey/steps/reach.ts";
import { type CheckResult, type Finding, NOT_CHECKED } from "./finding.ts";
import type { Job } from "./job.ts";

const millimetres = (metres: number) => Math.round(metres * 1000);

/** The height that most of these rows were recorded with, in metres. Of equals, the earliest. */
function usualPole(pole: Float64Array, rows: Iterable<number>): number | undefined {
  const counts = new Map<number, { metres: number; count: number }>();
  for (const row of rows) {
    if (Number.isNaN(pole[row])) continue;
    const key = millimetres(pole[row]!);
    (counts.get(key) ?? counts.set(key, { metres: pole[row]!, count: 0 }).get(key)!).count++;
  }
  return [...counts.values()].sort((a, b) => b.count - a.count)[0]?.metres;
}

/** A file cannot say whether the pole was really changed, so each shot at another height than the usual is shown. */
export function checkPole({ table, rows, steps, observations: { pole } }: Job): CheckResult {
  const against = pole ? usualPole(pole, rows) : undefined;
  if (!pole || against === undefined) return NOT_CHECKED;
  const corrected = new Uint8Array(table.count);
  for (const step of steps) if (step.kind === "pole") for (const row of rowsReached(table, step)) corrected[row] = 1;

  const findings: Finding[] = [];
  let checked = 0;
  for (const row of rows) {
    const value = pole[row]!;
    if (Number.isNaN(value)) continue;
    checked++;
    if (!corrected[row] && millimetres(value) !== millimetres(against)) findings.push({ row, value, against });
  }
  return { checked, findings };
}
