import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { globeOf } from "#core/survey/measure-surfaces.ts";

/** How a layer's numbers are to be read. */
export interface Reading {
  system: CoordinateSystem | null;
  geographic: boolean;
}

/** From one position to another, in metres. `height` is null unless both have one. */
export interface Offset {
  north: number;
  east: number;
  horizontal: number;
  height: number | null;
}

/** In metres. */
export interface Limits {
  horizontal: number;
  vertical: number;
}

export interface Gauge {
  offset(from: Position, to: Position): Offset;
  /** How many metres a step of 1 in north and in east is, near this northing or latitude. */
  stretch(north: number): [north: number, east: number];
}

/** A grid that names no unit is taken to be in metres. */
export function gaugeOf({ system, geographic }: Reading): Gauge {
  const unit = METRES_PER_UNIT[system?.unit ?? "metre"];
  const rise = (from: Position, to: Position) =>
    from.height === null || to.height === null ? null : (to.height - from.height) * unit;
  if (!geographic) {
    return {
      stretch: () => [unit, unit],
      offset(from, to) {
        const [north, east] = [(to.north - from.north) * unit, (to.east - from.east) * unit];
        return { north, east, horizontal: Math.hypot(north, east), height: rise(from, to) };
      },
    };
  }
  const globe = globeOf({ ...(system ?? WGS84), unit: "metre" });
  return {
    stretch: (latitude) => [
      globe.radius(latitude, 0) * RADIANS_PER_DEGREE,
      globe.radius(latitude, 90) * RADIANS_PER_DEGREE * Math.cos(latitude * RADIANS_PER_DEGREE),
    ],
    offset(from, to) {
      const height = rise(from, to);
      if (from.north === to.north && from.east === to.east) return { north: 0, east: 0, horizontal: 0, height };
      const { length, azimuth } = globe.between(from, to);
      const angle = azimuth * RADIANS_PER_DEGREE;
      return { north: length * Math.cos(angle), east: length * Math.sin(angle), horizontal: length, height };
    },
  };
}

/** Subtracting coordinates of seven digits leaves noise, which must not put 20 mm beyond a tolerance of 20 mm. */
export const NOISE = 1e-6;

export const isWide = ({ horizontal }: Offset, limits: Limits): boolean => horizontal > limits.horizontal + NOISE;
export const isTall = ({ height }: Offset, limits: Limits): boolean => Math.abs(height ?? 0) > limits.vertical + NOISE;
export const isBeyond = (offset: Offset, limits: Limits): boolean => isWide(offset, limits) || isTall(offset, limits);

/** The horizontal and the vertical difference, each as a multiple of its tolerance. */
export const sharesOf = ({ horizontal, height }: Offset, limits: Limits): [horizontal: number, vertical: number] => [
  horizontal / (limits.horizontal + NOISE),
  Math.abs(height ?? 0) / (limits.vertical + NOISE),
];
