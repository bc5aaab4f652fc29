import Flatbush from "flatbush";
import { type CheckResult, type Finding, NOT_CHECKED } from "./finding.ts";
import { type Job, metresPerUnitOf, scaleAt, shotAt } from "./job.ts";
import type { Tolerances } from "./tolerances.ts";

const NEIGHBOURS = 8;
/** A plane takes three, one may be a blunder itself, and one more shows how well the plane fits. */
const FEWEST_NEIGHBOURS = 5;
/** How many times the ground's own roughness a spike must be. */
const ROUGHNESSES = 6;
/** Between shots the ground may rise and fall again by this much of their distance, unseen. */
const UNSEEN_SLOPE = 0.05;

/** East, north and height, in metres from the point under test. */
type Offset = [x: number, y: number, z: number];

/** The least-squares plane's height at the origin, and each neighbour's distance from it. */
function fitPlane(offsets: Offset[]): { height: number; misses: number[] } {
  const mean = (of: (offset: Offset) => number) => offsets.reduce((sum, each) => sum + of(each), 0) / offsets.length;
  const [x0, y0, z0] = [mean(([x]) => x), mean(([, y]) => y), mean(([, , z]) => z)];
  let [xx, yy] = [mean(([x]) => (x - x0) ** 2), mean(([, y]) => (y - y0) ** 2)];
  const xy = mean(([x, y]) => (x - x0) * (y - y0));
  const [xz, yz] = [mean(([x, , z]) => (x - x0) * (z - z0)), mean(([, y, z]) => (y - y0) * (z - z0))];
  // Shots along one line say nothing of the slope across it, which this holds level.
  const damping = 0.01 * (xx + yy) + 0.01;
  [xx, yy] = [xx + damping, yy + damping];
  const [east, north] = [xz * yy - yz * xy, yz * xx - xz * xy].map((value) => value / (xx * yy - xy * xy));
  const planeAt = (x: number, y: number) => z0 + east! * (x - x0) + north! * (y - y0);
  return { height: planeAt(0, 0), misses: offsets.map(([x, y, z]) => Math.abs(z - planeAt(x, y))) };
}

/** How far the point lies above the ground that its neighbours describe; null where that is no spike. */
function spikeAmong(all: Offset[], tolerance: number): number | null {
  const { misses } = fitPlane(all);
  const offsets = all.toSpliced(misses.indexOf(Math.max(...misses)), 1);
  const heights = offsets.map(([, , z]) => z);
  // The top of a wall or the bottom of a ditch has other shots at its own level.
  if (Math.min(...heights) < tolerance / 2 && Math.max(...heights) > -tolerance / 2) return null;
  const plane = fitPlane(offsets);
  const roughness = Math.sqrt(plane.misses.reduce((sum, miss) => sum + miss * miss, 0) / (offsets.length - 3));
  const nearest = Math.min(...offsets.map(([x, y]) => Math.hypot(x, y)));
  return Math.abs(plane.height) > Math.max(tolerance, ROUGHNESSES * roughness) + UNSEEN_SLOPE * nearest
    ? -plane.height
    : null;
}

export function checkSpikes({ table, space, rows: all }: Job, { spike }: Tolerances): CheckResult {
  const { vertexStarts, north, east, height } = table;
  const rows = all.filter((row) => Number.isFinite(height[vertexStarts[row]!]! + north[vertexStarts[row]!]!));
  if (rows.length <= FEWEST_NEIGHBOURS) return NOT_CHECKED;
  const origin = shotAt(table, rows[rows.length >> 1]!);
  const [scale, unit] = [scaleAt(space, origin), metresPerUnitOf(space)];
  const [xs, ys, zs] = [0, 1, 2].map(() => new Float64Array(rows.length)) as [Float64Array, Float64Array, Float64Array];
  rows.forEach((row, i) => {
    const at = vertexStarts[row]!;
    xs[i] = (east[at]! - origin.east) * scale.east;
    ys[i] = (north[at]! - origin.north) * scale.north;
    zs[i] = height[at]! * unit;
  });
  // A file without heights is often saved with zeros.
  if (zs.every((z) => z === zs[0])) return NOT_CHECKED;

  let index: Flatbush | undefined;
  function neighboursOf(i: number): Offset[] {
    if (!index) {
      index = new Flatbush(rows.length);
      for (let each = 0; each < rows.length; each++) index.add(xs[each]!, ys[each]!);
      index.finish();
    }
    const others = index.neighbors(xs[i]!, ys[i]!, NEIGHBOURS + 1).filter((each) => each !== i);
    return others.map((each) => [xs[each]! - xs[i]!, ys[each]! - ys[i]!, zs[each]! - zs[i]!]);
  }

  const findings: Finding[] = [];
  const isLevelWith = (i: number, other: number) => Math.abs(zs[i]! - zs[other]!) < spike / 2;
  for (let i = 0; i < rows.length; i++) {
    // A shot that is level with those before and after it is no spike, which spares nearly every search.
    if (isLevelWith(i, i - 1) && isLevelWith(i, i + 1)) continue;
    const value = spikeAmong(neighboursOf(i), spike);
    if (value !== null) findings.push({ row: rows[i]!, value });
  }
  return { checked: rows.length, findings: findings.sort((a, b) => Math.abs(b.value) - Math.abs(a.value)) };
}
