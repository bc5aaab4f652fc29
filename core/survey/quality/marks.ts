import type { Job } from "./job.ts";
import { type Solution, SOLUTIONS } from "./solution.ts";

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
