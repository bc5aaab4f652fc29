import geographiclib from "geographiclib-geodesic";
import { earthLinkOf } from "#core/geodesy/earth-link.ts";
import { type Ellipsoid, flatteningOf, sameEllipsoid, WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { readProjection } from "#core/geodesy/proj-string.ts";
import { createProjector } from "#core/geodesy/projector.ts";
import { isCalibratedInPlan } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "./arcs.ts";

export interface Surface {
  /** The azimuth is in degrees, clockwise from north, and may be negative. */
  between(from: Spot, to: Spot): { length: number; azimuth: number };
  area(ring: Spot[]): number;
}

/** Twice the signed area of a triangle. It works from one corner, so that long coordinates lose no digits. */
export const turn = (a: Spot, b: Spot, c: Spot): number =>
  (b.east - a.east) * (c.north - a.north) - (c.east - a.east) * (b.north - a.north);

export const PLANE: Surface = {
  between(from, to) {
    const [east, north] = [to.east - from.east, to.north - from.north];
    return { length: Math.hypot(east, north), azimuth: Math.atan2(east, north) / RADIANS_PER_DEGREE };
  },
  area: (ring) => Math.abs(ring.slice(1).reduce((sum, corner, i) => sum + turn(ring[0]!, ring[i]!, corner), 0)) / 2,
};

/** Web Mercator projects a sphere, and some site grids a raised ellipsoid, but their latitudes are those of WGS 84. */
export function ellipsoidUnder(system: CoordinateSystem): Ellipsoid {
  if (isCalibratedInPlan(system)) return WGS84_ELLIPSOID;
  const { projection, datum } = system;
  const { ellipsoid } = readProjection(projection);
  return datum.shift.kind === "equal" && !sameEllipsoid(ellipsoid, WGS84_ELLIPSOID, 2) ? WGS84_ELLIPSOID : ellipsoid;
}

/** A system's own ellipsoid. It takes degrees, and gives lengths in the system's unit. */
export interface Globe extends Surface {
  /** Latitude and longitude on the system's own datum, which for a calibration is WGS 84. Null outside its domain. */
  placeOf(position: Spot): Spot | null;
  /** Of curvature: along an azimuth, or with none the mean of all. */
  radius(latitude: number, azimuth?: number): number;
}

export function globeOf(system: CoordinateSystem): Globe {
  const unit = METRES_PER_UNIT[system.unit];
  const ellipsoid = ellipsoidUnder(system);
  const [a, flattening] = [ellipsoid.a / unit, flatteningOf(ellipsoid)];
  const geodesic = new geographiclib.Geodesic.Geodesic(a, flattening);
  const toRadians = isCalibratedInPlan(system)
    ? earthLinkOf(system).toEarth
    : createProjector(readProjection(system.projection), unit).toRadians;
  const e2 = flattening * (2 - flattening);
  return {
    placeOf({ north, east }) {
      const point = { x: east, y: north, z: NaN };
      if (!toRadians(point)) return null;
      return { north: point.y / RADIANS_PER_DEGREE, east: point.x / RADIANS_PER_DEGREE };
    },
    between(from, to) {
      const { s12, azi1 } = geodesic.Inverse(from.north, from.east, to.north, to.east);
      return { length: s12!, azimuth: azi1! };
    },
    area(ring) {
      const polygon = geodesic.Polygon(false);
      for (const { north, east } of ring) polygon.AddPoint(north, east);
      return Math.abs(polygon.Compute(false, true).area!);
    },
    radius(latitude, azimuth) {
      const w2 = 1 - e2 * Math.sin(latitude * RADIANS_PER_DEGREE) ** 2;
      const [meridian, normal] = [(a * (1 - e2)) / w2 ** 1.5, a / Math.sqrt(w2)];
      if (azimuth === undefined) return Math.sqrt(meridian * normal);
      const cos2 = Math.cos(azimuth * RADIANS_PER_DEGREE) ** 2;
      return 1 / (cos2 / meridian + (1 - cos2) / normal);
    },
  };
}

/** Half the length of the line that finds a grid's scale at a point: long enough for nine digits, short enough to be straight. */
const PROBE = 100;

/** A grid's scale along its north at a point, and the true azimuth of that north in degrees. Null outside its domain. */
export function gridAt(system: CoordinateSystem, { north, east }: Spot): { scale: number; convergence: number } | null {
  const globe = globeOf(system);
  const step = readProjection(system.projection).southward ? -PROBE : PROBE;
  const [behind, here, ahead] = [-step, 0, step].map((by) => globe.placeOf({ north: north + by, east }));
  if (!behind || !here || !ahead) return null;
  return { scale: (2 * PROBE) / globe.between(behind, ahead).length, convergence: globe.between(here, ahead).azimuth };
}
