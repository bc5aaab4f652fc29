import type { Note } from "#core/survey/note.ts";

export const CHECKS = [
  "solution",
  "horizontalRms",
  "verticalRms",
  "pdop",
  "satellites",
  "age",
  "repeats",
  "duplicates",
  "spikes",
  "pole",
  "base",
  "control",
] as const;
export type Check = (typeof CHECKS)[number];

/** What one check has against one point. Lengths are in metres. */
export interface Finding {
  row: number;
  /** What was measured: for two positions their distance in plan, and for a solution its place in `SOLUTIONS`. */
  value: number;
  /** The difference in height, where both have one. */
  vertical?: number;
  /** The shot that it was compared with. */
  other?: number;
  /** The control point, the base or the pole height that it was compared with. */
  against?: string | number;
}

export interface CheckResult {
  /** The points that had what the check needs. With none, it has not passed: it was not made. */
  checked: number;
  findings: Finding[];
  notes?: Note[];
}

export const NOT_CHECKED: CheckResult = { checked: 0, findings: [] };

/** Sums of decimal numbers miss by this much, and a value that is on its limit passes. */
export const exceeds = (value: number, limit: number): boolean => Math.abs(value) > limit + 1e-9;
