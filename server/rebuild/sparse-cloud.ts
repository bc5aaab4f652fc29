import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { drawBulk } from "#core/survey/bulk/bulk.ts";
import { WORDS } from "#core/survey/bulk/cloud.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { packCloud } from "#core/survey/bulk/octree.ts";
import type { ColouredTrack } from "#core/survey/photos/rebuild/scene.ts";
import { quantile } from "#core/survey/strays.ts";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import { storeFeatures } from "#server/platform/blobs/feature-blobs.ts";
import { storePack } from "#server/platform/blobs/pack-blobs.ts";

/** Of how far nine in ten points lie from the middle. A few near the horizon would make the whole cloud a speck. */
const FURTHEST = 4;
const UNCLASSIFIED = 1;

/** The makings of a cloud layer, in the task's grid. */
export async function storeSparseCloud(blobs: BlobStore, tracks: ColouredTrack[], grid: CoordinateSystem | null) {
  const offset = [0, 1, 2].map((axis) =>
    Math.round(
      quantile(
        tracks.map(({ point }) => point[axis]!),
        0.5,
      ),
    ),
  ) as Triple;
  const awayOf = ({ point }: ColouredTrack) => Math.hypot(...point.map((part, axis) => part - offset[axis]!));
  const reach = FURTHEST * quantile(tracks.map(awayOf), 0.9);
  const step = Math.max(1e-4, 10 ** Math.ceil(Math.log10(reach / 2 ** 30)));
  const kept = tracks.filter((track) => awayOf(track) <= reach);
  const words = new Int32Array(WORDS * kept.length);
  for (const [nth, { point, colour }] of kept.entries()) {
    const steps = point.map((part, axis) => Math.round((part - offset[axis]!) / step));
    const bands = colour[0] | (colour[1] << 8) | (colour[2] << 16) | (UNCLASSIFIED << 24);
    words.set([...steps, bands, 257 * colour[1]], WORDS * nth);
  }
  async function* batches() {
    yield words;
  }
  const source = { scale: [step, step, step] as Triple, offset, hasColour: true, count: kept.length, batches };
  const { manifest, parts } = await storePack(blobs, (packing) => packCloud(source, packing));
  return { parts, features: await storeFeatures(blobs, drawBulk(manifest), grid) };
}
