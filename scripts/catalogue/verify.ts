import { geodesicDistance } from "#core/geodesy/distance.ts";
import { areaWidth, WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { Area, CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";

/** East first. */
export type Pair = [number, number];

/** What ask-proj.py says of one system. A point is null where PROJ cannot convert it. */
export interface ProjAnswer {
  definition: string;
  primeMeridian: number;
  directions: string[];
  own: (Pair | null)[];
  wgs84: (Pair | null)[];
}

const SHARES = [0.02, 0.47, 0.98];

/** Near the corners, the edges and the middle. */
export function testPoints(area: Area): Pair[] {
  const [west, south, , north] = area;
  return SHARES.flatMap((across) =>
    SHARES.map((up): Pair => [wrapDegrees(west + across * areaWidth(area)), south + up * (north - south)]),
  );
}

function worstMiss(from: CoordinateSystem, to: CoordinateSystem, given: (Pair | null)[], expected: (Pair | null)[]) {
  const transform = createTransform(from, to);
  const misses = given.flatMap((point, i) => {
    const want = expected[i];
    if (!point || !want) return [];
    const got = transform.point({ east: point[0], north: point[1], height: null });
    if (!got) return Infinity;
    if (to.kind === "geographic") return geodesicDistance([got.east, got.north], want);
    return Math.hypot(got.east - want[0], got.north - want[1]) * METRES_PER_UNIT[to.unit];
  });
  return misses.length > 0 ? Math.max(...misses) : Infinity;
}

/** Metres by which the product's own conversions differ from PROJ's: to the grid, from it, and on to WGS 84. */
export function differenceFromProj(system: CoordinateSystem, points: Pair[], { own, wgs84 }: ProjAnswer): number {
  const ownDatum = { ...WGS84, datum: system.datum };
  return Math.max(
    worstMiss(ownDatum, system, points, own),
    worstMiss(system, ownDatum, own, points),
    worstMiss(system, WGS84, own, wgs84),
  );
}
