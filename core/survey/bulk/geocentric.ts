import { WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { fromGeocentric, toGeocentric } from "#core/geodesy/geocentric.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "./manifest.ts";
import type { Matrix } from "./matrix.ts";

/** Longitude and latitude in degrees, and the height over WGS 84. */
export function geodeticOf([x, y, z]: Triple): Triple {
  const point = { x, y, z };
  fromGeocentric(WGS84_ELLIPSOID, point);
  return [point.x / RADIANS_PER_DEGREE, point.y / RADIANS_PER_DEGREE, point.z];
}

export function geocentricOf([longitude, latitude, z]: Triple): Triple {
  const point = { x: longitude * RADIANS_PER_DEGREE, y: latitude * RADIANS_PER_DEGREE, z };
  toGeocentric(WGS84_ELLIPSOID, point);
  return [point.x, point.y, point.z];
}

/** From metres east, north and up of a place to geocentric ones. */
export function levelFrameAt(place: Triple): Matrix {
  const [sinL, cosL, sinB, cosB] = [place[0], place[1]].flatMap((angle) => [
    Math.sin(angle * RADIANS_PER_DEGREE),
    Math.cos(angle * RADIANS_PER_DEGREE),
  ]) as [number, number, number, number];
  return [
    -sinL,
    cosL,
    0,
    0,
    -sinB * cosL,
    -sinB * sinL,
    cosB,
    0,
    cosB * cosL,
    cosB * sinL,
    sinB,
    0,
    ...geocentricOf(place),
    1,
  ];
}
