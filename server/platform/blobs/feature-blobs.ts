import { readFile } from "node:fs/promises";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Column } from "#core/survey/columns.ts";
import { columnsOf } from "#core/survey/editing/setup.ts";
import { decodeFeatures, encodeFeatures } from "#core/survey/feature-store.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Bounds, FeatureTable } from "#core/survey/features.ts";
import { type Change, type LayerSetup, NO_SETUP, type Step } from "#core/survey/layer.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import {
  buildSpatialIndex,
  footprintOnEarth,
  type Sorted,
  sortedFor,
  whereabouts,
} from "#core/survey/spatial-index.ts";
import type { BlobRef, BlobStore } from "./blob-store.ts";
import type { Parts } from "./model-blobs.ts";

/** What a layer version records about its features, so that a list need not read them. */
export interface Extent {
  count: number;
  bounds: Bounds | null;
  footprint: Bounds | null;
}

export interface StoredFeatures {
  base: BlobRef;
  index: BlobRef;
  extent: Extent;
  columns: Column[];
  /** Vertices that the system cannot put on Earth. */
  unplaceable: number;
}

/** A layer version as the job process is handed it. `base` is a blob's hash. */
export interface StoredVersion {
  base: string;
  changes: Change[];
  steps: Step[];
  /** Left out where the version has none. */
  setup?: LayerSetup;
  /** Of a road or a surface. */
  parts?: Parts;
}

export function indexFeatures(table: FeatureTable, system: CoordinateSystem | null) {
  const { bytes, footprint } = buildSpatialIndex(table, system);
  const extent: Extent = { count: table.count, bounds: boundsOf(table), footprint };
  return { bytes, extent };
}

/** The same extent, without the work of an index. */
export function measureFeatures(table: FeatureTable, system: CoordinateSystem | null): Extent {
  return { count: table.count, bounds: boundsOf(table), footprint: footprintOnEarth(table, system) };
}

/** Does `work` while the disk flushes the blob. */
function writeBeside<T>(blobs: BlobStore, chunks: Iterable<Uint8Array>, work: () => T | Promise<T>) {
  let onWritten = () => {};
  const written = new Promise<void>((resolve) => (onWritten = resolve));
  const storing = blobs.write(async (sink) => {
    for (const chunk of chunks) await sink.write(chunk);
    setImmediate(onWritten);
  });
  return Promise.all([storing.then(({ blob }) => blob), written.then(work)]);
}

export async function storeFeatures(
  blobs: BlobStore,
  table: FeatureTable,
  system: CoordinateSystem | null,
  sorted?: Promise<Sorted>,
): Promise<StoredFeatures> {
  const [base, indexed] = await writeBeside(blobs, encodeFeatures(table), async () => {
    const bounds = boundsOf(table);
    const { positions, bytes } = (await sorted) ?? sortedFor(table, system);
    const [index, { footprint, unplaceable }] = await writeBeside(blobs, [bytes], () =>
      whereabouts(table, system, positions),
    );
    return { index, extent: { count: table.count, bounds, footprint }, unplaceable };
  });
  return { base, columns: columnsOf(NO_SETUP, table), ...indexed };
}

export function loadBase(blobs: BlobStore, base: string): Promise<FeatureTable> {
  return blobs.withLocalCopies([base], async ([path]) => decodeFeatures(await readFile(path!)));
}

export async function loadVersion(blobs: BlobStore, version: StoredVersion): Promise<FeatureTable> {
  return resolveVersion({ ...version, base: await loadBase(blobs, version.base) });
}
