import { addDecoder, GeoTIFF } from "geotiff";
import type { Source } from "#core/formats/io.ts";
import { LzwDecoder } from "./lzw.ts";

const LZW = 5;
addDecoder(LZW, () => Promise.resolve(LzwDecoder));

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
