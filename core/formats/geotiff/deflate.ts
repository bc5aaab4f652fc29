import { Inflate } from "fflate";
import { BaseDecoder } from "geotiff";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { grown } from "#core/survey/grown.ts";

/** Deflate can grow a thousandfold, so this bounds what one step may unpack. */
const STEP_BYTES = 32_768;
/** Some writers fill a block out beyond its pixels. */
const SLACK_BYTES = 2 ** 20;
const ZLIB_HEADER_BYTES = 2;

/** RFC 1950. The sums stay within 31 bits for this many bytes. */
function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length;) {
    for (const end = Math.min(at + 3800, bytes.length); at < end; at++) high += low += bytes[at]!;
    low %= 65_521;
    high %= 65_521;
  }
  return high * 65_536 + low;
}

/** It is the last four bytes, unless the block has been padded. */
function holdsChecksum(view: DataView, checksum: number): boolean {
  for (let at = view.byteLength - 4; at >= ZLIB_HEADER_BYTES; at--) if (view.getUint32(at) === checksum) return true;
  return false;
}

/** geotiff's own decoder unpacks a block to any size, whatever its pixels need. */
export class DeflateDecoder extends BaseDecoder {
  override decodeBlock(buffer: ArrayBufferLike): ArrayBufferLike {
    const { tileWidth, tileHeight, bitsPerSample } = this.parameters;
    const bits = typeof bitsPerSample === "number" ? [bitsPerSample] : Array.from(bitsPerSample ?? [1]);
    const needed = tileWidth * tileHeight * bits.reduce((sum, each) => sum + Math.ceil(each / 8), 0);
    const most = Math.min(2 * needed + SLACK_BYTES, READ_LIMITS.rasterBlockBytes);
    const input = new Uint8Array(buffer);
    let [output, written] = [new Uint8Array(0), 0];
    const inflater = new Inflate((chunk) => {
      if (written + chunk.length > most) throw new RangeError("more than its pixels");
      if (written + chunk.length > output.length) output = grown(output, written + chunk.length);
      output.set(chunk, written);
      written += chunk.length;
    });
    for (let at = ZLIB_HEADER_BYTES; at < input.length; at += STEP_BYTES)
      inflater.push(input.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= input.length);
    if (!holdsChecksum(new DataView(buffer), adler32(output.subarray(0, written)))) throw new RangeError("damaged");
    return output.buffer.slice(0, written);
  }
}
