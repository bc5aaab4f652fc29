import type { TextColumn } from "./text-column.ts";

/** Stored by position in this list: append only. */
export const SHAPES = ["point", "line", "area", "arc", "text"] as const;
export type Shape = (typeof SHAPES)[number];

/**
 * How a vertex follows the one before it. `arcMiddle` lies on a circular arc between its neighbours:
 * three points survive a reprojection, which a bulge does not. Stored by position in this list: append only.
 */
export const JOINS = ["continue", "newPart", "newHole", "arcMiddle"] as const;
export type Join = (typeof JOINS)[number];

/** In `decimals`: the number was computed, not written. */
export const COMPUTED = 255;

/** `[minEast, minNorth, maxEast, maxNorth]`. */
export type Bounds = [number, number, number, number];

/**
 * Features in columns, with the numbers that they came with. In geographic coordinates north is latitude
 * and east is longitude, in decimal degrees.
 */
export interface FeatureTable {
  count: number;
  /** Safe integers, permanent within a layer. */
  ids: Float64Array;
  /** Positions in `SHAPES`. */
  shapes: Uint8Array;
  names: TextColumn;
  codes: TextColumn;
  attributes: { name: string; values: TextColumn }[];
  /** Feature `i` owns the vertices from `vertexStarts[i]` up to `vertexStarts[i + 1]`. */
  vertexStarts: Int32Array;
  north: Float64Array;
  east: Float64Array;
  /** NaN where there is none: a missing height is not zero. */
  height: Float64Array;
  /** Three per vertex (north, east, height): the decimal places as written, so that an export repeats the digits. */
  decimals: Uint8Array;
  /** One per vertex: positions in `JOINS`. */
  joins: Uint8Array;
}

export interface Vertex {
  north: number;
  east: number;
  height: number | null;
  decimals?: [number, number, number];
  join?: Join;
}

/** One row of a `FeatureTable`, for edits and the inspector. */
export interface Feature {
  id: number;
  shape: Shape;
  name: string;
  code: string;
  attributes: Record<string, string>;
  vertices: Vertex[];
}
