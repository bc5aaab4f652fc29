import { readFile } from "node:fs/promises";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { decodeFeatures, encodeFeatures } from "#core/survey/feature-store.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Bounds, FeatureTable } from "#core/survey/features.ts";
import type { Change, Step } from "#core/survey/layer.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { type BlobRef, type BlobStore, writeChunks } from "./blob-store.ts";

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
  /** Vertices that the system cannot put on Earth. */
  unplaceable: number;
}

/** A layer version as the job process is handed it. `base` is a blob's hash. */
export interface StoredVersion {
  base: string;
  changes: Change[];
  steps: Step[];
}

export function indexFeatures(table: FeatureTable, system: CoordinateSystem | null) {
  const { bytes, footprint, unplaceable } = buildSpatialIndex(table, system);
  const extent: Extent = { count: table.count, bounds: boundsOf(table), footprint };
  return { bytes, extent, unplaceable };
}

export async function storeFeatures(
  blobs: BlobStore,
  table: FeatureTable,
  system: CoordinateSystem | null,
): Promise<StoredFeatures> {
  let onWritten = () => {};
  const written = new Promise<void>((resolve) => (onWritten = resolve));
  const storing = blobs.write(async (sink) => {
    for (const chunk of encodeFeatures(table)) await sink.write(chunk);
    setImmediate(onWritten);
  });
  // The disk flushes the base while this thread projects and sorts.
  const indexing = written.then(async () => {
    const { bytes, ...found } = indexFeatures(table, system);
    return { index: await writeChunks(blobs, [bytes]), ...found };
  });
  const [{ blob: base }, indexed] = await Promise.all([storing, indexing]);
  return { base, ...indexed };
}

export function loadVersion(blobs: BlobStore, { base, changes, steps }: StoredVersion): Promise<FeatureTable> {
  return blobs.withLocalCopies([base], async ([path]) =>
    resolveVersion({ base: decodeFeatures(await readFile(path!)), changes, steps }),
  );
}
