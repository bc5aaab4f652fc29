import type { Bounds } from "#core/survey/features.ts";

export type Pair = [east: number, north: number];

/**
 * What the map's plane stands for. On Earth, data coordinates are WGS 84 degrees. A plain grid is laid
 * around the map's origin, where Mercator keeps lengths, with the world hidden: it is a drawing sheet, not a place.
 */
export type Frame = { kind: "earth" } | { kind: "grid"; origin: Pair; metresPerUnit: number };

export const EARTH: Frame = { kind: "earth" };

const RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669438;
const DEGREE = Math.PI / 180;
const WORLD_PIXELS = 512;
const MERCATOR_LIMIT = 85.051;

/** The origin is rounded to 100 km, so that layers of one site share a frame and a link's view stays valid. */
export function gridFrameAround([west, south, east, north]: Bounds, metresPerUnit: number): Frame {
  const step = 100_000 / metresPerUnit;
  const rounded = (value: number) => Math.round(value / step) * step;
  return { kind: "grid", origin: [rounded((west + east) / 2), rounded((south + north) / 2)], metresPerUnit };
}

export function toMap(frame: Frame, [east, north]: Pair): Pair {
  if (frame.kind === "earth") return [east, Math.max(-MERCATOR_LIMIT, Math.min(MERCATOR_LIMIT, north))];
  const radians = frame.metresPerUnit / RADIUS;
  return [
    ((east - frame.origin[0]) * radians) / DEGREE,
    Math.atan(Math.sinh((north - frame.origin[1]) * radians)) / DEGREE,
  ];
}

export function fromMap(frame: Frame, [longitude, latitude]: Pair): Pair {
  if (frame.kind === "earth") return [longitude, latitude];
  const units = RADIUS / frame.metresPerUnit;
  return [
    frame.origin[0] + longitude * DEGREE * units,
    frame.origin[1] + Math.asinh(Math.tan(latitude * DEGREE)) * units,
  ];
}

export function boundsToMap(frame: Frame, [west, south, east, north]: Bounds): Bounds {
  return [...toMap(frame, [west, south]), ...toMap(frame, [east, north])];
}

export function boundsFromMap(frame: Frame, [west, south, east, north]: Bounds): Bounds {
  return [...fromMap(frame, [west, south]), ...fromMap(frame, [east, north])];
}

/** One CSS pixel in the frame's data coordinates. */
export function pixelSize(frame: Frame, zoom: number, latitude: number): Pair {
  const degrees = 360 / (WORLD_PIXELS * 2 ** zoom);
  if (frame.kind === "earth") return [degrees, degrees * Math.cos(latitude * DEGREE)];
  const units = (degrees * DEGREE * RADIUS) / frame.metresPerUnit;
  return [units, units];
}

/** Along the parallel, on the WGS 84 ellipsoid. */
export function metresPerPixel(frame: Frame, zoom: number, latitude: number): number {
  const onEquator = (2 * Math.PI * RADIUS) / (WORLD_PIXELS * 2 ** zoom);
  if (frame.kind === "grid") return onEquator;
  return (
    (onEquator * Math.cos(latitude * DEGREE)) / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(latitude * DEGREE) ** 2)
  );
}
