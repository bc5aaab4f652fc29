import { addDecoder, GeoTIFF, type GeoTIFFImage } from "geotiff";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { DeflateDecoder } from "./deflate.ts";
import { LzwDecoder } from "./lzw.ts";

const LZW = 5;
const DEFLATE = [8, 32_946];
addDecoder(LZW, () => Promise.resolve(LzwDecoder));
addDecoder(DEFLATE, () => Promise.resolve(DeflateDecoder));

export function openTiff(source: Source): Promise<GeoTIFF> {
  const fetchSlice = async ({ offset, length }: { offset: number; length: number }) => {
    const bytes = await source.read(offset, Math.max(0, Math.min(length, source.size - offset)));
    const isWhole = bytes.byteLength === bytes.buffer.byteLength;
    return { offset, length, data: (isWhole ? bytes : new Uint8Array(bytes)).buffer };
  };
  return GeoTIFF.fromSource({
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    fetchSlice,
    fileSize: source.size,
    close: () => Promise.resolve(),
  });
}

/** In place of `getImageCount`, which follows a loop of images for ever. */
export async function* imagesOf(tiff: GeoTIFF): AsyncGenerator<GeoTIFFImage> {
  for (let nth = 0; nth < READ_LIMITS.tiffImages; nth++) {
    const image = await tiff.getImage(nth);
    yield image;
    if (image.getFileDirectory().nextIFDByteOffset === 0) return;
  }
  throw new Refusal("terrain.tiffTooManyImages", { limit: READ_LIMITS.tiffImages });
}
