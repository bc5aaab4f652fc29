import { type Ellipsoid, flatteningOf } from "./ellipsoids.ts";
import { Refusal } from "./refusal.ts";
import { RADIANS_PER_DEGREE } from "./units.ts";

/** A point that each step of a conversion rewrites in place. */
export interface Cursor {
  x: number;
  y: number;
}

/** An ellipsoid, and the 3 or 7 values that take its datum to WGS 84 as `+towgs84` has them. */
export interface HelmertDatum {
  ellipsoid: Ellipsoid;
  values: number[];
}

export const RADIANS_PER_ARC_SECOND = RADIANS_PER_DEGREE / 3600;

/** Metres, arc seconds and ppm. Far beyond any real datum, yet short of a scale typed as a ratio of millions. */
const LARGEST = [1e5, 1e5, 1e5, 3600, 3600, 3600, 1e4];

export function checkShiftValues(values: number[]): number[] {
  const usable = [3, 7].includes(values.length) && values.every((value, i) => Math.abs(value) <= LARGEST[i]!);
  if (!usable) throw new Refusal("systemBadShift", { values: values.slice(0, 8).join(", ") });
  return values;
}

/** Turns coordinate-frame rotations into position-vector ones, and back. */
export function withRotationsReversed(values: number[]): number[] {
  return values.map((value, i) => (i >= 3 && i <= 5 ? 0 - value : value));
}

function constantsOf({ ellipsoid, values }: HelmertDatum) {
  const [tx = 0, ty = 0, tz = 0, rx = 0, ry = 0, rz = 0, ppm = 0] = values;
  const flattening = flatteningOf(ellipsoid);
  return {
    a: ellipsoid.a,
    b: ellipsoid.a * (1 - flattening),
    e2: flattening * (2 - flattening),
    tx,
    ty,
    tz,
    rx: rx * RADIANS_PER_ARC_SECOND,
    ry: ry * RADIANS_PER_ARC_SECOND,
    rz: rz * RADIANS_PER_ARC_SECOND,
    scale: 1 + ppm / 1e6,
  };
}

/**
 * Moves a longitude (x) and latitude (y), in radians, from one datum to another by way of WGS 84.
 * The point is taken on the ellipsoid, so that where it lies never depends on a height of unknown kind.
 */
export function createDatumShift(source: HelmertDatum, target: HelmertDatum): (point: Cursor) => void {
  const from = constantsOf(source);
  const to = constantsOf(target);
  return (point) => {
    // To geocentric coordinates.
    const sin = Math.sin(point.y);
    const normal = from.a / Math.sqrt(1 - from.e2 * sin * sin);
    const radius = normal * Math.cos(point.y);
    const x0 = radius * Math.cos(point.x);
    const y0 = radius * Math.sin(point.x);
    const z0 = normal * (1 - from.e2) * sin;

    // Into WGS 84 by the position-vector formula (EPSG method 9606), then out of it by the reverse.
    const x1 = (from.scale * (x0 - from.rz * y0 + from.ry * z0) + from.tx - to.tx) / to.scale;
    const y1 = (from.scale * (from.rz * x0 + y0 - from.rx * z0) + from.ty - to.ty) / to.scale;
    const z1 = (from.scale * (from.rx * y0 - from.ry * x0 + z0) + from.tz - to.tz) / to.scale;
    const x = x1 + to.rz * y1 - to.ry * z1;
    const y = y1 - to.rz * x1 + to.rx * z1;
    const z = z1 + to.ry * x1 - to.rx * y1;

    // Back by Bowring's formula, which needs no iteration this near the surface.
    const p = Math.sqrt(x * x + y * y);
    const length = Math.sqrt((z * to.a) ** 2 + (p * to.b) ** 2);
    const sinU = (z * to.a) / length;
    const cosU = (p * to.b) / length;
    point.x = Math.atan2(y, x);
    point.y = Math.atan2(z + (to.e2 / (1 - to.e2)) * to.b * sinU * sinU * sinU, p - to.e2 * to.a * cosU * cosU * cosU);
  };
}
