import type { Packing, Shelf } from "#core/survey/bulk/bulk.ts";
import { PHOTO_PART } from "#core/survey/photos/task.ts";
import { type BlobRef, type BlobStore, writeChunks } from "./blob-store.ts";
import type { Parts } from "./model-blobs.ts";

const THUMBNAIL_PIXELS = 200;

/** Null for a photo that cannot be decoded. Nothing is turned, since a lens belongs to the pixels as they are stored. */
async function renditionsOf(bytes: Uint8Array) {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  try {
    // Many cameras' JPEGs raise a warning.
    const image = sharp(bytes, { failOn: "error" });
    const { format, orientation = 1, width, height } = await image.metadata();
    const small = image.clone().resize(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS, { fit: "inside", withoutEnlargement: true });
    const thumbnail = await small.jpeg({ quality: 70 }).toBuffer();
    const isShowable = format === "jpeg" && orientation === 1;
    const shown = isShowable ? null : await image.jpeg({ quality: 95, chromaSubsampling: "4:4:4" }).toBuffer();
    return { width, height, thumbnail, shown };
  } catch {
    return null;
  }
}

/** Adds each photo to `parts`, and its thumbnail to the data. `storedAs` knows those that are blobs already. */
export function photoKeeper(
  blobs: BlobStore,
  add: Shelf["add"],
  parts: Parts,
  storedAs?: (name: string) => BlobRef | undefined,
): NonNullable<Packing["keepPhoto"]> {
  let count = 0;
  return async (name, bytes) => {
    const made = await renditionsOf(bytes);
    if (!made) return null;
    const original = `${PHOTO_PART}${count++}`;
    const shown = made.shown ? `${original}-shown` : original;
    parts[original] = storedAs?.(name) ?? (await writeChunks(blobs, [bytes]));
    if (made.shown) parts[shown] = await writeChunks(blobs, [made.shown]);
    return { width: made.width, height: made.height, original, shown, thumbnail: await add(made.thumbnail) };
  };
}
