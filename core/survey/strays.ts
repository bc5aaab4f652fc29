import type { Columns } from "#core/geodesy/transform.ts";
import { boundsOf } from "./feature-table.ts";
import type { Bounds } from "./features.ts";

const SAMPLE_SIZE = 500;
/** A stray lies this many times further out than three quarters of the points. */
const STRAY_RATIO = 100;
/** Control points a few kilometres from a small site are no strays. In grid units, and in degrees. */
const LEAST_STRAY_DISTANCE = { grid: 20_000, geographic: 0.2 };

export type Kind = keyof typeof LEAST_STRAY_DISTANCE;

/** Evenly spaced positions, the first and the last among them. */
export function thinned({ north, east }: Pick<Columns, "north" | "east">): Columns {
  const length = Math.min(north.length, SAMPLE_SIZE);
  const step = length > 1 ? (north.length - 1) / (length - 1) : 0;
  const pick = (values: Float64Array) => Float64Array.from({ length }, (_, nth) => values[Math.round(nth * step)]!);
  return { north: pick(north), east: pick(east), height: new Float64Array(length).fill(NaN) };
}

export function quantile(values: Iterable<number>, fraction: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.floor((sorted.length - 1) * fraction)] ?? NaN;
}

export function strayTest(sample: Columns, kind: Kind): (north: number, east: number) => boolean {
  if (sample.north.length < 3) return () => false;
  const [middleNorth, middleEast] = [quantile(sample.north, 0.5), quantile(sample.east, 0.5)];
  const distance = (north: number, east: number) => {
    const across = Math.abs(east - middleEast);
    return Math.max(Math.abs(north - middleNorth), kind === "geographic" ? Math.min(across, 360 - across) : across);
  };
  const radius = quantile(
    sample.north.map((north, at) => distance(north, sample.east[at]!)),
    0.75,
  );
  const limit = Math.max(radius * STRAY_RATIO, LEAST_STRAY_DISTANCE[kind]);
  // 0, 0 is what a receiver writes when it has no position, so it is suspect much sooner.
  return (north, east) => distance(north, east) > (north === 0 && east === 0 ? Math.min(radius * 10, limit) : limit);
}

/** A sample without the strays, which should not decide where a whole file belongs. */
export function bulkOf(positions: Pick<Columns, "north" | "east">, kind: Kind): Columns {
  const sample = thinned(positions);
  const isStray = strayTest(sample, kind);
  const stays = (_: number, at: number) => !isStray(sample.north[at]!, sample.east[at]!);
  return { north: sample.north.filter(stays), east: sample.east.filter(stays), height: sample.height.filter(stays) };
}

/** Around all but the strays: one mistyped coordinate must not stretch a site across a continent. */
export function boundsOfBulk(positions: Pick<Columns, "north" | "east">, kind: Kind): Bounds | null {
  const all = boundsOf(positions);
  const sample = thinned(positions);
  const placed = (_: number, at: number) => !Number.isNaN(sample.north[at]);
  const isStray = strayTest({ ...sample, north: sample.north.filter(placed), east: sample.east.filter(placed) }, kind);
  if (!all || !(isStray(all[1], all[0]) || isStray(all[3], all[2]))) return all;
  const { north, east } = positions;
  const stays = (_: number, at: number) => !isStray(north[at]!, east[at]!);
  return boundsOf({ north: north.filter(stays), east: east.filter(stays) });
}

/** From this far out a position is on a national grid, and what lies a hundred times nearer to 0, 0 is not. */
const FAR_FROM_ORIGIN = 100_000;

export const reachesOf = ({ north, east }: Pick<Columns, "north" | "east">): Float64Array =>
  north.map((value, at) => Math.max(Math.abs(value), Math.abs(east[at]!)));

/** How far from 0, 0 a drawing's legend or title block may reach. Zero where the work itself lies near there. */
export function legendReach(positions: Pick<Columns, "north" | "east">): number {
  const outer = quantile(reachesOf(thinned(positions)), 0.95);
  return outer >= FAR_FROM_ORIGIN ? outer / 100 : 0;
}

/** Around `degrees`, which are `written` converted. A legend at 0, 0 is a stray even if it has most of the vertices. */
export function footprintOf(
  written: Pick<Columns, "north" | "east">,
  degrees: Pick<Columns, "north" | "east">,
): Bounds | null {
  const reach = legendReach(written);
  const stays = (_: number, at: number) =>
    Math.abs(written.north[at]!) >= reach || Math.abs(written.east[at]!) >= reach;
  const hasLegend = reach > 0 && !written.north.every(stays);
  return boundsOfBulk(
    hasLegend ? { north: degrees.north.filter(stays), east: degrees.east.filter(stays) } : degrees,
    "geographic",
  );
}
