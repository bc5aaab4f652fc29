import { basesOf, shiftedBases } from "./bases.ts";
import { type CheckResult, exceeds, type Finding, NOT_CHECKED } from "./finding.ts";
import { type Job, offsetBetween, planLength, type Shot } from "./job.ts";
import type { Tolerances } from "./tolerances.ts";

/** A base that starts again on an averaged position lands within metres. Beyond this it stands on another mark. */
const SAME_MARK_METRES = 30;
/** A moving or a virtual base has thousands of positions, and each is compared with this many earlier ones. */
const MARKS_KEPT = 50;

/** With no coordinates, another id shows a change of base, but one id does not show that it stood still. */
function checkIds({ rows, observations: { baseName } }: Job): CheckResult {
  const named = baseName ? rows.filter((row) => baseName(row) !== "") : new Uint32Array();
  const against = named.length > 0 ? baseName!(named[0]!) : "";
  const findings = Array.from(
    named.filter((row) => baseName!(row) !== against),
    (row) => ({ row, value: NaN, against }),
  );
  return findings.length > 0 ? { checked: named.length, findings } : NOT_CHECKED;
}

export function checkBase(job: Job, { baseMove }: Tolerances): CheckResult {
  const bases = basesOf(job);
  if (!bases) return checkIds(job);
  const baseAt = shiftedBases(job, bases);
  const marks: { name: string; position: Shot; row: number }[] = [];
  const findings: Finding[] = [];
  let checked = 0;
  for (const row of job.rows) {
    if (bases.ofRow[row]! < 0) continue;
    checked++;
    const [{ name }, position] = [bases.list[bases.ofRow[row]!]!, baseAt(row)];
    const mark = marks.find(
      (each) =>
        (name !== "" && each.name === name) ||
        planLength(offsetBetween(bases.space, each.position, position)) < SAME_MARK_METRES,
    );
    if (!mark) {
      if (marks.push({ name, position, row }) > MARKS_KEPT) marks.shift();
      continue;
    }
    const offset = offsetBetween(bases.space, mark.position, position);
    const value = planLength(offset);
    if (exceeds(value, baseMove) || exceeds(offset.height, baseMove))
      findings.push({
        row,
        value,
        other: mark.row,
        ...(Number.isFinite(offset.height) && { vertical: offset.height }),
      });
  }
  return { checked, findings };
}
