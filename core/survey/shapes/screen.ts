import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Bounds } from "#core/survey/features.ts";

const MERCATOR_LIMIT = 85.051;

/** Web Mercator's northing, in degrees of the equator. */
export function mercatorOf(latitude: number): number {
  const kept = Math.max(-MERCATOR_LIMIT, Math.min(MERCATOR_LIMIT, latitude));
  return Math.asinh(Math.tan(kept * RADIANS_PER_DEGREE)) / RADIANS_PER_DEGREE;
}

export const latitudeOf = (mercator: number): number =>
  Math.atan(Math.sinh(mercator * RADIANS_PER_DEGREE)) / RADIANS_PER_DEGREE;

/**
 * Pixels, rightwards and downwards from an origin, over the map's plane: longitude and `mercatorOf` on Earth, and a
 * layer's own east and north elsewhere. All of it is 64-bit, so only pixels ever reach 32 bits.
 */
export class Screen {
  private readonly origin: readonly [east: number, north: number];
  private readonly cos: number;
  private readonly sin: number;
  /** Pixels to a unit of the plane. */
  readonly scale: number;
  /** The pixels that matter: `[left, top, right, bottom]`. */
  readonly box: Bounds;

  constructor(origin: readonly [east: number, north: number], scale: number, bearing: number, box: Bounds) {
    this.origin = origin;
    this.scale = scale;
    this.box = box;
    this.cos = Math.cos(bearing * RADIANS_PER_DEGREE) * scale;
    this.sin = Math.sin(bearing * RADIANS_PER_DEGREE) * scale;
  }

  x(east: number, north: number): number {
    return (east - this.origin[0]) * this.cos - (north - this.origin[1]) * this.sin;
  }

  y(east: number, north: number): number {
    return -(east - this.origin[0]) * this.sin - (north - this.origin[1]) * this.cos;
  }

  onPlane(x: number, y: number): [east: number, north: number] {
    const squared = this.scale * this.scale;
    return [
      this.origin[0] + (x * this.cos - y * this.sin) / squared,
      this.origin[1] - (x * this.sin + y * this.cos) / squared,
    ];
  }

  /** The least bounds on the plane that hold the box. */
  planeBounds(): Bounds {
    const [left, top, right, bottom] = this.box;
    const corners = [left, right].flatMap((x) => [top, bottom].map((y) => this.onPlane(x, y)));
    const [easts, norths] = [corners.map(([east]) => east), corners.map(([, north]) => north)];
    return [Math.min(...easts), Math.min(...norths), Math.max(...easts), Math.max(...norths)];
  }
}
