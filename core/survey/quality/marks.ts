import type { Job } from "./job.ts";
import { type Solution, SOLUTIONS } from "./solution.ts";
import type { Verdict } from "./verdict.ts";

export type MarkName = Solution | "rejected";

export interface QualityMark {
  shape: "disc" | "ring" | "cross" | "plus";
  colour: string;
}

/** Quality shows by shape as well as colour, on the map, the chart and the report alike. */
export const QUALITY_MARKS: Record<MarkName, QualityMark> = {
  unknown: { shape: "disc", colour: "#4c7fb8" },
  fixed: { shape: "disc", colour: "#2b9348" },
  float: { shape: "ring", colour: "#d97706" },
  differential: { shape: "ring", colour: "#9c36b5" },
  single: { shape: "cross", colour: "#e03131" },
  none: { shape: "cross", colour: "#e03131" },
  rejected: { shape: "plus", colour: "#868e96" },
};

/** Around a point that needs a decision. */
export const OPEN_COLOUR = "#e03131";

export const markNameAt = ({ decisions, observations }: Job, row: number): MarkName =>
  decisions.get(row) === "rejected" ? "rejected" : SOLUTIONS[observations.solution?.[row] ?? 0]!;

/** SVG paths that start at the station, in pixels. */
export const STATION_MARKS = {
  control: { path: "m0-12 10.4 18h-20.8z", colour: "#c2255c" },
  base: { path: "m0-10 10 10-10 10-10-10zv20m-10-10h20", colour: "#7048e8" },
};

/** The marks that a verdict's points have, each with the key of its text and the test of a row. */
export function markCounts({ job, isOpen, counts }: Verdict) {
  const byName = new Map<MarkName, number>();
  for (const row of job.points) byName.set(markNameAt(job, row), (byName.get(markNameAt(job, row)) ?? 0) + 1);
  const marks = [...SOLUTIONS.slice(1), "unknown" as const, "rejected" as const].map((name) => ({
    name,
    text: name === "rejected" ? "decision.rejected" : `solution.${name}`,
    count: byName.get(name) ?? 0,
    holds: (row: number) => markNameAt(job, row) === name,
  }));
  const holds = (row: number) => isOpen[row] === 1;
  return [...marks, { name: "open" as const, text: "decision.open", count: counts.open, holds }].filter(
    ({ count }) => count > 0,
  );
}
