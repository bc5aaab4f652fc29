import type { ColumnType } from "./columns.ts";
import type { Look, Looks } from "./look.ts";
import type { TextColumn } from "./text-column.ts";

/**
 * An area's rings, and a closed line, repeat their first vertex at the end. An `arc` is a line that is one arc or
 * circle. A `text` says its name at its first vertex; a second vertex lies one letter's height straight up from the
 * first, so that size and slope survive a reprojection. Stored by position in this list: append only.
 */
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
/** In `decimals`: a GIS or CAD file gave the number. It is shown rounded, and exported with every digit. */
export const EXACT = 254;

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
  /** A column with no type is text. */
  attributes: { name: string; values: TextColumn; type?: ColumnType }[];
  /** Left out when every feature is plain. */
  looks?: Looks;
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
  look?: Look;
}
