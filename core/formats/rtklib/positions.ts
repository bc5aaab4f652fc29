import { decimalOf, isOnGlobe, placesIn } from "#core/formats/instruments/fields.ts";
import { WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { fromGeocentric, toGeocentric } from "#core/geodesy/geocentric.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { COMPUTED } from "#core/survey/features.ts";

export type Layout = "degrees" | "dms" | "ecef" | "enu";
type Vector = [number, number, number];

/** North is latitude and east is longitude. */
export interface Place {
  north: number;
  east: number;
  height: number;
  decimals?: Vector;
}

export const widthOf = (layout: Layout): number => (layout === "dms" ? 7 : 3);

function placeOfGeocentric([x, y, z]: Vector): Place {
  const point = { x, y, z };
  fromGeocentric(WGS84_ELLIPSOID, point);
  // A zero vector stands for no solution, and would land deep in the Earth.
  const height = Math.abs(point.z) < 1e5 ? point.z : NaN;
  return { north: point.y / RADIANS_PER_DEGREE, east: point.x / RADIANS_PER_DEGREE, height };
}

/** The unit vectors of east, north and up. */
function axesAt({ north, east }: Place): [Vector, Vector, Vector] {
  const [sinB, cosB] = [Math.sin(north * RADIANS_PER_DEGREE), Math.cos(north * RADIANS_PER_DEGREE)];
  const [sinL, cosL] = [Math.sin(east * RADIANS_PER_DEGREE), Math.cos(east * RADIANS_PER_DEGREE)];
  return [
    [-sinL, cosL, 0],
    [-sinB * cosL, -sinB * sinL, cosB],
    [cosB * cosL, cosB * sinL, sinB],
  ];
}

function placeOfBaseline([east, north, up]: Vector, base: Place): Place {
  const origin = { x: base.east * RADIANS_PER_DEGREE, y: base.north * RADIANS_PER_DEGREE, z: base.height };
  toGeocentric(WGS84_ELLIPSOID, origin);
  const [e, n, u] = axesAt(base);
  const along = (axis: 0 | 1 | 2) => east * e[axis] + north * n[axis] + up * u[axis];
  return placeOfGeocentric([origin.x + along(0), origin.y + along(1), origin.z + along(2)]);
}

/** The sign is the text's, since -0 30 00 is south. */
function angleOf([degrees = "", ...rest]: string[]): number {
  const [minutes = NaN, seconds = NaN] = rest.map(decimalOf);
  if (!(minutes >= 0 && minutes < 60 && seconds >= 0 && seconds <= 60)) return NaN;
  return (degrees.startsWith("-") ? -1 : 1) * (Math.abs(decimalOf(degrees)) + minutes / 60 + seconds / 3600);
}

function placeAsWritten(layout: Layout, fields: string[], base: Place | undefined): Place | undefined {
  const numbers = fields.slice(0, 3).map(decimalOf) as Vector;
  if (layout === "ecef") return placeOfGeocentric(numbers);
  if (layout === "enu") return base && placeOfBaseline(numbers, base);
  if (layout === "degrees")
    return {
      north: numbers[0],
      east: numbers[1],
      height: numbers[2],
      decimals: fields.slice(0, 3).map((field) => placesIn(field)) as Vector,
    };
  const [north, east] = [angleOf(fields.slice(0, 3)), angleOf(fields.slice(3, 6))];
  return { north, east, height: decimalOf(fields[6]), decimals: [COMPUTED, COMPUTED, placesIn(fields[6])] };
}

export function placeOf(layout: Layout, fields: string[], base?: Place): Place | undefined {
  const place = placeAsWritten(layout, fields, base);
  const isSound = place && isOnGlobe(place.north, place.east) && !Number.isNaN(place.height);
  return isSound && (place.north !== 0 || place.east !== 0) ? place : undefined;
}

/** Where no header says. Small numbers with four places could be degrees or a baseline, so they are neither. */
export function layoutOf(fields: string[]): Layout | undefined {
  if (Math.hypot(...fields.slice(0, 3).map(decimalOf)) > 6e6) return "ecef";
  if (fields.length >= 7 && !fields[0]!.includes(".")) return "dms";
  return placesIn(fields[0]) > 4 ? "degrees" : undefined;
}

/** Horizontal and vertical, from the six deviations. RTKLIB writes a covariance as its root, with its sign. */
export function deviationsOf(layout: Layout, deviations: number[], place: Place): [number, number] {
  if (layout !== "ecef") return [Math.hypot(deviations[0]!, deviations[1]!), deviations[2]!];
  const [xx = NaN, yy = NaN, zz = NaN, xy = NaN, yz = NaN, zx = NaN] = deviations.map((root) => root * Math.abs(root));
  const [x, y, z] = axesAt(place)[2];
  const vertical = x * x * xx + y * y * yy + z * z * zz + 2 * (x * y * xy + y * z * yz + z * x * zx);
  return [Math.sqrt(xx + yy + zz - vertical), Math.sqrt(vertical)];
}
