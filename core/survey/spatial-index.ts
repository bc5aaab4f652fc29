import KDBush from "kdbush";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { type Columns, createTransform } from "#core/geodesy/transform.ts";
import type { Bounds } from "./features.ts";
import { footprintOf } from "./strays.ts";

/** Indexes are caches: raising this rebuilds them. */
export const SPATIAL_INDEX_VERSION = 1;

/** Larger leaves build sooner, and a leaf of this size is still scanned in microseconds. */
const LEAF_SIZE = 256;

export interface SpatialIndex {
  /** A k-d tree of the vertices: in WGS 84 where the system is on Earth, else in the numbers as written. */
  bytes: Uint8Array<ArrayBuffer>;
  /** Without the strays. */
  footprint: Bounds | null;
  /** Vertices that the system cannot put on Earth. No search finds them. */
  unplaceable: number;
}

export type Plan = Pick<Columns, "north" | "east">;

const isOnEarth = (system: CoordinateSystem | null): system is CoordinateSystem =>
  system !== null && system.kind !== "local";

/** Gives the positions that an index holds, for those that are written. */
export function indexedPositions(system: CoordinateSystem | null): (written: Plan) => Plan {
  if (!isOnEarth(system)) return (written) => written;
  const transform = createTransform(system, WGS84);
  return ({ north, east }) => transform.columns({ north, east, height: new Float64Array() });
}

/** The work that may be done ahead. */
export interface Sorted {
  positions: Plan;
  bytes: SpatialIndex["bytes"];
}

export function sortedFor(written: Plan, system: CoordinateSystem | null): Sorted {
  const positions = indexedPositions(system)(written);
  return { positions, bytes: indexPositions(positions) };
}

/** What an index's `positions` tell of where the vertices lie. */
export function whereabouts(
  written: Plan,
  system: CoordinateSystem | null,
  positions: Plan,
): Omit<SpatialIndex, "bytes"> {
  let unplaceable = 0;
  for (let i = 0; i < positions.north.length; i++) if (Number.isNaN(positions.north[i])) unplaceable++;
  return { footprint: isOnEarth(system) ? footprintOf(written, positions) : null, unplaceable };
}

export function buildSpatialIndex(written: Plan, system: CoordinateSystem | null): SpatialIndex {
  const { positions, bytes } = sortedFor(written, system);
  return { bytes, ...whereabouts(written, system, positions) };
}

/** The footprint that an index would have, without the work of sorting one. */
export function footprintOnEarth(written: Plan, system: CoordinateSystem | null): Bounds | null {
  return isOnEarth(system) && written.north.length > 0 ? footprintOf(written, indexedPositions(system)(written)) : null;
}

export function indexPositions({
  north,
  east,
}: {
  north: ArrayLike<number>;
  east: ArrayLike<number>;
}): Uint8Array<ArrayBuffer> {
  const tree = new KDBush(north.length, LEAF_SIZE, Float64Array);
  for (let i = 0; i < north.length; i++) {
    // NaN would upset the tree's order, while infinity lies outside every search.
    if (Number.isNaN(north[i])) tree.add(Infinity, Infinity);
    else tree.add(east[i]!, north[i]!);
  }
  return new Uint8Array(tree.finish().data as ArrayBuffer);
}
