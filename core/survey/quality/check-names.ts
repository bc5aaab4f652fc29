import type { TextColumn } from "#core/survey/text-column.ts";
import { type CheckResult, exceeds, type Finding } from "./finding.ts";
import { type Job, offsetBetween, planLength, type Shot, shotAt } from "./job.ts";
import type { Tolerances } from "./tolerances.ts";

/** The rows of each name that occurs more than once. It hashes bytes, since a million strings in a Map take seconds. */
function namesakesOf({ offsets, bytes }: TextColumn, rows: Uint32Array): { named: number; groups: number[][] } {
  const mask = 2 ** Math.ceil(Math.log2(2 * rows.length + 1)) - 1;
  const [slots, hashes] = [new Int32Array(mask + 1).fill(-1), new Int32Array(mask + 1)];
  const nameAt = (row: number) => bytes.subarray(offsets[row], offsets[row + 1]);
  function isSameName(a: number, b: number): boolean {
    const [one, other] = [nameAt(a), nameAt(b)];
    return one.length === other.length && one.every((byte, at) => byte === other[at]);
  }
  const groups = new Map<number, number[]>();
  let named = 0;
  for (const row of rows) {
    if (offsets[row] === offsets[row + 1]) continue;
    named++;
    // FNV-1a, and then the next free slot.
    let hash = 0x811c9dc5 | 0;
    for (let at = offsets[row]!; at < offsets[row + 1]!; at++) hash = Math.imul(hash ^ bytes[at]!, 0x01000193);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot]! >= 0 && !(hashes[slot] === hash && isSameName(slots[slot]!, row))) slot = (slot + 1) & mask;
    const first = slots[slot]!;
    if (first < 0) [slots[slot], hashes[slot]] = [row, hash];
    else (groups.get(first) ?? groups.set(first, [first]).get(first)!).push(row);
  }
  return { named, groups: [...groups.values()] };
}

/** Of two shots the first; of more, the one nearest to their median, so that a bad first shot accuses no others. */
function referenceOf({ table, space }: Job, rows: number[]): number {
  if (rows.length === 2) return rows[0]!;
  const shots = rows.map((row) => shotAt(table, row));
  function median(axis: keyof Shot): number {
    const values = Float64Array.from(shots, (shot) => shot[axis]).filter(Number.isFinite);
    return values.sort()[(values.length - 1) >> 1] ?? NaN;
  }
  const middle = { north: median("north"), east: median("east"), height: median("height") };
  const offsets = shots.map((shot) => offsetBetween(space, middle, shot));
  const distances = offsets.map((offset) => Math.hypot(planLength(offset), offset.height || 0));
  return rows[distances.reduce((best, distance, at) => (distance < distances[best]! ? at : best), 0)]!;
}

/** Further apart than this, or than five tolerances, two shots of one name are of two marks. */
export const ONE_MARK_METRES = 1;

export function checkNames(job: Job, tolerances: Tolerances): Record<"repeats" | "duplicates", CheckResult> {
  const { table, space, rows } = job;
  const { named, groups } = namesakesOf(table.names, rows);
  const oneMark = Math.max(ONE_MARK_METRES, 5 * tolerances.repeatHorizontal);
  const [repeats, duplicates]: [Finding[], Finding[]] = [[], []];
  let repeated = 0;
  for (const group of groups) {
    const other = referenceOf(job, group);
    for (const row of group.filter((each) => each !== other)) {
      const offset = offsetBetween(space, shotAt(table, other), shotAt(table, row));
      const value = planLength(offset);
      const finding = { row, other, value, ...(Number.isFinite(offset.height) && { vertical: offset.height }) };
      if (value > oneMark) {
        duplicates.push(finding);
        continue;
      }
      repeated++;
      if (exceeds(value, tolerances.repeatHorizontal) || exceeds(offset.height, tolerances.repeatVertical))
        repeats.push(finding);
    }
  }
  const inOrder = (findings: Finding[]) => findings.sort((a, b) => a.row - b.row);
  return {
    repeats: { checked: repeated, findings: inOrder(repeats) },
    duplicates: { checked: named, findings: inOrder(duplicates) },
  };
}
