import { type Ellipsoid, WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { type Cursor3, fromGeocentric, toGeocentric } from "#core/geodesy/geocentric.ts";
import { type Cursor, RADIANS_PER_ARC_SECOND } from "#core/geodesy/helmert.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { GeocentricSimilarity, HeightPolynomial, PlaneSimilarity, Triple } from "./calibration.ts";

interface BothWays<Point> {
  forward(point: Point): void;
  back(point: Point): void;
}

/** On east (x) and north (y), in metres. */
export function planeSteps({ origin, shift, rotation, scale }: PlaneSimilarity): BothWays<Cursor> {
  const cos = Math.cos(rotation * RADIANS_PER_DEGREE);
  const sin = Math.sin(rotation * RADIANS_PER_DEGREE);
  return {
    forward(point) {
      const east = (point.x - origin.east) * scale;
      const north = (point.y - origin.north) * scale;
      point.x = origin.east + shift.east + cos * east + sin * north;
      point.y = origin.north + shift.north + cos * north - sin * east;
    },
    back(point) {
      const east = (point.x - origin.east - shift.east) / scale;
      const north = (point.y - origin.north - shift.north) / scale;
      point.x = origin.east + cos * east - sin * north;
      point.y = origin.north + cos * north + sin * east;
    },
  };
}

/** Rx · Ry · Rz, by rows. */
function rotationMatrix(arcSeconds: Triple): [Triple, Triple, Triple] {
  const [sx, sy, sz] = arcSeconds.map((angle) => Math.sin(angle * RADIANS_PER_ARC_SECOND)) as Triple;
  const [cx, cy, cz] = arcSeconds.map((angle) => Math.cos(angle * RADIANS_PER_ARC_SECOND)) as Triple;
  return [
    [cy * cz, -cy * sz, sy],
    [cx * sz + sx * sy * cz, cx * cz - sx * sy * sz, -sx * cy],
    [sx * sz - cx * sy * cz, sx * cz + cx * sy * sz, cx * cy],
  ];
}

/** On longitude (x) and latitude (y) in radians, and height (z): forward is from WGS 84 to `ellipsoid`. */
export function geocentricSteps(similarity: GeocentricSimilarity, ellipsoid: Ellipsoid): BothWays<Cursor3> {
  const { scale } = similarity;
  const [tx, ty, tz] = similarity.translation;
  const [a, b, c] = rotationMatrix(similarity.rotation);
  return {
    forward(point) {
      toGeocentric(WGS84_ELLIPSOID, point);
      const { x, y, z } = point;
      point.x = tx + scale * (a[0] * x + a[1] * y + a[2] * z);
      point.y = ty + scale * (b[0] * x + b[1] * y + b[2] * z);
      point.z = tz + scale * (c[0] * x + c[1] * y + c[2] * z);
      fromGeocentric(ellipsoid, point);
    },
    back(point) {
      toGeocentric(ellipsoid, point);
      const x = (point.x - tx) / scale;
      const y = (point.y - ty) / scale;
      const z = (point.z - tz) / scale;
      point.x = a[0] * x + b[0] * y + c[0] * z;
      point.y = a[1] * x + b[1] * y + c[1] * z;
      point.z = a[2] * x + b[2] * y + c[2] * z;
      fromGeocentric(WGS84_ELLIPSOID, point);
    },
  };
}

/** At east (x) and north (y) of the calibrated grid, in metres. */
export function heightCorrection({ origin, coefficients: c }: HeightPolynomial, { x, y }: Cursor): number {
  const n = y - origin.north;
  const e = x - origin.east;
  const plane = c.length > 1 ? c[1]! * n + c[2]! * e : 0;
  return c[0]! + plane + (c.length > 3 ? c[3]! * n * n + c[4]! * n * e + c[5]! * e * e : 0);
}
