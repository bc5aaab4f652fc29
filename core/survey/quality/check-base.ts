import { convertedBy } from "#core/survey/steps/chain.ts";
import { rowsReached } from "#core/survey/steps/reach.ts";
import { type Bases, basesOf } from "./bases.ts";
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
  const findings = [...named.filter((row) => baseName!(row) !== against)].map((row) => ({ row, value: NaN, against }));
  return findings.length > 0 ? { checked: named.length, findings } : NOT_CHECKED;
}

/** A shift of the shots is a shift of their base. */
function shiftsOf({ table, steps, space }: Job, bases: Bases): (row: number) => Shot {
  const [north, east, height] = [0, 1, 2].map(() => new Float64Array(table.count));
  for (const step of bases.space === space ? steps : []) {
    if (step.kind !== "shift" || step.after !== convertedBy(steps)) continue;
    for (const row of rowsReached(table, step)) {
      north![row]! += step.north;
      east![row]! += step.east;
      height![row]! += step.height;
    }
  }
  return (row) => {
    const { position } = bases.list[bases.ofRow[row]!]!;
    return {
      north: position.north + north![row]!,
      east: position.east + east![row]!,
      height: position.height + height![row]!,
    };
  };
}

export function checkBase(job: Job, { baseMove }: Tolerances): CheckResult {
  const bases = basesOf(job);
  if (!bases) return checkIds(job);
  const baseAt = shiftsOf(job, bases);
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
      findings.push({ row, value, other: mark.row, ...(Number.isFinite(offset.height) && { vertical: offset.height }) });
  }
  return { checked, findings };
}
