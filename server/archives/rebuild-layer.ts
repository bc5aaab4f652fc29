import { readFile } from "node:fs/promises";
import { z } from "zod";
import type { ArchivedLayer } from "#core/contract/schemas/archive-manifest.ts";
import { change } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { decodeFeatures } from "#core/survey/feature-store.ts";
import { type FeatureTable, JOINS, SHAPES } from "#core/survey/features.ts";
import { type BlobRef, type BlobStore, writeChunks } from "#server/platform/blobs/blob-store.ts";
import { sortedFor } from "#core/survey/spatial-index.ts";
import { loadModel, type Parts } from "#server/platform/blobs/model-blobs.ts";
import { loadPack } from "#server/platform/blobs/pack-blobs.ts";
import { shortened } from "./check-manifest.ts";

const changes = z.array(change);

const spans = (offsets: Int32Array, count: number, length: number) =>
  offsets.length === count + 1 &&
  offsets[count] === length &&
  offsets.every((offset, at) => offset >= (offsets[at - 1] ?? 0));

/** Arrow hands over columns of any type and length, and the rest of the program trusts them. */
function isSound(table: FeatureTable, firstId: number, nextId: number): boolean {
  const { count, ids, shapes, north, east, height, decimals, joins } = table;
  const texts = [table.names, table.codes, ...table.attributes.map(({ values }) => values)];
  return (
    [ids, north, east, height].every((column) => column instanceof Float64Array) &&
    [ids, shapes].every(({ length }) => length === count) &&
    [east.length, height.length, joins.length, decimals.length / 3].every((length) => length === north.length) &&
    spans(table.vertexStarts, count, north.length) &&
    texts.every(({ offsets, bytes }) => spans(offsets, count, bytes.length)) &&
    ids.every((id) => Number.isInteger(id) && id >= firstId && id < nextId) &&
    shapes.every((shape) => shape < SHAPES.length) &&
    joins.every((join) => join < JOINS.length)
  );
}

const kindOf = async (blobs: BlobStore, parts: Parts) =>
  (await loadModel(blobs, parts))?.kind ?? (await loadPack(blobs, parts))?.manifest.kind ?? "features";

/** Checks that the layer's unpacked parts are features and edits, and makes the index for its newest version. */
export async function rebuildLayer(blobs: BlobStore, layer: ArchivedLayer): Promise<BlobRef> {
  const { nextFeatureId, versions } = layer;
  const invalid = new Refusal("archiveLayerInvalid", { layer: shortened(layer.name) });
  async function load<T>({ sha256 }: BlobRef, decode: (bytes: Buffer) => T | false): Promise<T> {
    const bytes = await blobs.withLocalCopies([sha256], ([path]) => readFile(path!));
    try {
      const decoded = decode(bytes);
      if (decoded !== false) return decoded;
    } catch (error) {
      if (error instanceof Refusal) throw error;
    }
    throw invalid;
  }

  for (const edit of layer.edits) {
    await load(edit, (bytes) => changes.parse(JSON.parse(bytes.toString())).every(({ id }) => id < nextFeatureId));
  }
  const { baseId, placement } = versions.at(-1)!;
  let index: BlobRef | undefined;
  for (const base of layer.bases) {
    const table = await load(base, (bytes) => {
      const decoded = decodeFeatures(bytes);
      return isSound(decoded, base.firstFeatureId, nextFeatureId) && decoded;
    });
    if ((await kindOf(blobs, base.parts)) !== layer.kind) throw invalid;
    if (base.id === baseId) index = await writeChunks(blobs, [sortedFor(table, placement?.system ?? null).bytes]);
  }
  return index!;
}
