import geographiclib from "geographiclib-geodesic";
import { flatteningOf, WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { readProjection } from "#core/geodesy/proj-string.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { COMPUTED, type Vertex } from "#core/survey/features.ts";

/** What a layer's numbers mean. A layer that is not placed has no system. */
export interface Space {
  system: CoordinateSystem | null;
  geographic: boolean;
}

/** Degrees clockwise from grid north and a grid length; in degrees, from true north and along the ellipsoid. */
export interface Leg {
  bearing: number;
  distance: number;
}

/** Adding zero turns -0 into 0. */
export const rounded = (value: number, places: number): number => Number(value.toFixed(places)) + 0;

export const samePlace = (a: Spot, b: Spot): boolean => a.north === b.north && a.east === b.east;

export const decimalsOf = ({ decimals }: Vertex): [number, number, number] =>
  decimals ?? [COMPUTED, COMPUTED, COMPUTED];

/** Cut at a tenth of a micrometre, which sheds the noise of binary arithmetic and nothing else. */
export function computedVertex({ geographic }: Space, { north, east }: Spot, height: number | null): Vertex {
  const places = geographic ? 12 : 7;
  return {
    north: rounded(north, places),
    east: rounded(east, places),
    height: height === null ? null : rounded(height, 7),
    decimals: [COMPUTED, COMPUTED, COMPUTED],
  };
}

/** A click on nothing: to the millimetre, and with no height. */
export function freeVertex({ geographic }: Space, { north, east }: Spot): Vertex {
  const places = geographic ? 8 : 3;
  return {
    north: rounded(north, places),
    east: rounded(east, places),
    height: null,
    decimals: [places, places, COMPUTED],
  };
}

type Geodesic = InstanceType<typeof geographiclib.Geodesic.Geodesic>;
const geodesics = new WeakMap<CoordinateSystem, Geodesic>();

/** In the system's unit. */
export function geodesicOf({ system }: Space): Geodesic {
  if (!system) return geographiclib.Geodesic.WGS84;
  if (!geodesics.has(system)) {
    const ellipsoid = system.projection ? readProjection(system.projection).ellipsoid : WGS84_ELLIPSOID;
    const axis = ellipsoid.a / METRES_PER_UNIT[system.unit];
    geodesics.set(system, new geographiclib.Geodesic.Geodesic(axis, flatteningOf(ellipsoid)));
  }
  return geodesics.get(system)!;
}

export function legBetween(space: Space, from: Spot, to: Spot): Leg {
  if (space.geographic) {
    const { s12, azi1 } = geodesicOf(space).Inverse(from.north, from.east, to.north, to.east);
    return { bearing: (azi1! + 360) % 360, distance: s12! };
  }
  return legOfOffsets(to.north - from.north, to.east - from.east);
}

export function legOfOffsets(north: number, east: number): Leg {
  return { bearing: (Math.atan2(east, north) / RADIANS_PER_DEGREE + 360) % 360, distance: Math.hypot(north, east) };
}

export function endOfLeg(space: Space, from: Spot, { bearing, distance }: Leg): Vertex {
  if (space.geographic) {
    const { lat2, lon2 } = geodesicOf(space).Direct(from.north, from.east, bearing, distance);
    // Longitudes stay in the turn that the layer uses, which may run from 0 to 360.
    const east = lon2! + 360 * Math.round((from.east - lon2!) / 360);
    return computedVertex(space, { north: lat2!, east: east < -180 || east > 360 ? lon2! : east }, null);
  }
  const angle = bearing * RADIANS_PER_DEGREE;
  const end = { north: from.north + distance * Math.cos(angle), east: from.east + distance * Math.sin(angle) };
  return computedVertex(space, end, null);
}
