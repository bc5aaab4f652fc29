import { type Ellipsoid, flatteningOf } from "./ellipsoids.ts";
import type { Cursor } from "./helmert.ts";

export interface Cursor3 extends Cursor {
  z: number;
}

/** Rewrites longitude (x) and latitude (y) in radians, and height (z), as geocentric metres. */
export function toGeocentric(ellipsoid: Ellipsoid, point: Cursor3): void {
  const flattening = flatteningOf(ellipsoid);
  const e2 = flattening * (2 - flattening);
  const { x: longitude, y: latitude, z: height } = point;
  const sin = Math.sin(latitude);
  const normal = ellipsoid.a / Math.sqrt(1 - e2 * sin * sin);
  const radius = (normal + height) * Math.cos(latitude);
  point.x = radius * Math.cos(longitude);
  point.y = radius * Math.sin(longitude);
  point.z = (normal * (1 - e2) + height) * sin;
}

/** The reverse, by Bowring's formula, which is good to micrometres within 10 km of the surface. */
export function fromGeocentric(ellipsoid: Ellipsoid, point: Cursor3): void {
  const { a } = ellipsoid;
  const flattening = flatteningOf(ellipsoid);
  const b = a * (1 - flattening);
  const e2 = flattening * (2 - flattening);
  const { x, y, z } = point;
  const p = Math.sqrt(x * x + y * y);
  const length = Math.sqrt((z * a) ** 2 + (p * b) ** 2);
  const latitude = Math.atan2(z + (e2 / (1 - e2)) * b * ((z * a) / length) ** 3, p - e2 * a * ((p * b) / length) ** 3);
  const sin = Math.sin(latitude);
  point.x = Math.atan2(y, x);
  point.y = latitude;
  point.z = p * Math.cos(latitude) + z * sin - a * Math.sqrt(1 - e2 * sin * sin);
}
