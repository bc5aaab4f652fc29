import { buffer } from "node:stream/consumers";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Packing } from "#core/survey/bulk/bulk.ts";
import { type Manifest, type Pack, parseManifest } from "#core/survey/bulk/manifest.ts";
import { adderTo, encodePicture, sweeper, withScratch } from "#server/platform/packing.ts";
import { type BlobRef, type BlobStore, writeChunks } from "./blob-store.ts";
import type { Parts } from "./model-blobs.ts";
import { photoKeeper } from "./photo-blobs.ts";

export const storeJson = (blobs: BlobStore, value: object): Promise<BlobRef> =>
  writeChunks(blobs, [Buffer.from(JSON.stringify(value))]);

export async function storePack<Made extends Manifest>(
  blobs: BlobStore,
  pack: (packing: Packing) => Promise<Made>,
  onProgress?: Packing["onProgress"],
  storedAs?: (photoName: string) => BlobRef | undefined,
) {
  const sweep = sweeper();
  function step(fraction: number): void {
    sweep();
    onProgress?.(fraction);
  }
  const photos: Parts = {};
  const { blob: data, result: manifest } = await blobs.write((sink) => {
    const add = adderTo(sink);
    const keepPhoto = photoKeeper(blobs, add, photos, storedAs);
    return withScratch((scratch) => pack({ add, scratch, encodePicture, keepPhoto, onProgress: step }));
  });
  return { manifest, parts: { ...photos, manifest: await storeJson(blobs, manifest), data } };
}

export async function loadPack(blobs: BlobStore, { manifest, data }: Parts = {}): Promise<Pack | undefined> {
  if (!manifest || !data) return undefined;
  return {
    manifest: parseManifest(await buffer(await blobs.stream(manifest.sha256))),
    async read([start, length]) {
      if (length === 0 || start + length > data.size) throw new Refusal("terrain.packDamaged");
      return buffer(await blobs.stream(data.sha256, { start, end: start + length - 1 }));
    },
  };
}
