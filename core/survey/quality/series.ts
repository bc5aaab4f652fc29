import { metresPerUnitOf } from "./job.ts";
import type { Verdict } from "./verdict.ts";

const OBSERVED = ["horizontalRms", "verticalRms", "pdop", "satellites", "age", "pole", "depth"] as const;
export type SeriesName = (typeof OBSERVED)[number] | "height";

/** One quantity through a job. */
export interface Series {
  name: SeriesName;
  /** NaN where there is none. A length is in the layer's unit. */
  valueAt: (row: number) => number;
  isLength: boolean;
  limit?: number;
}

/** Those that the file has values for. */
export function seriesOf({ job, tolerances }: Verdict): Series[] {
  const { table, space, observations, points } = job;
  const observed = OBSERVED.flatMap((name): Series | [] => {
    const values = observations[name];
    const isLength = name !== "pdop" && name !== "satellites" && name !== "age";
    const unit = isLength ? metresPerUnitOf(space) : 1;
    const limit = name === "pole" || name === "depth" ? undefined : tolerances[name] / unit;
    return values ? { name, valueAt: (row) => values[row]! / unit, isLength, limit } : [];
  });
  const heightAt = (row: number) => table.height[table.vertexStarts[row]!]!;
  const hasHeights = points.some((row) => Number.isFinite(heightAt(row)));
  return hasHeights ? [...observed, { name: "height", valueAt: heightAt, isLength: true }] : observed;
}
