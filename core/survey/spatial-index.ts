import KDBush from "kdbush";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Bounds, FeatureTable } from "./features.ts";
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

export function buildSpatialIndex(table: FeatureTable, system: CoordinateSystem | null): SpatialIndex {
  const onEarth = system !== null && system.kind !== "local";
  const positions = onEarth ? createTransform(system, WGS84).columns({ ...table, height: new Float64Array() }) : table;
  let unplaceable = 0;
  for (let i = 0; i < positions.north.length; i++) if (Number.isNaN(positions.north[i])) unplaceable++;
  return {
    bytes: indexPositions(positions),
    footprint: onEarth ? footprintOf(table, positions) : null,
    unplaceable,
  };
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
