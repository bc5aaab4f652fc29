import { BaseDecoder } from "geotiff";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { grown } from "#core/survey/grown.ts";

const [CLEAR, END, FIRST_FREE, CODES] = [256, 257, 258, 4096];

/** geotiff's own decoder follows a damaged code until the process runs out of memory. */
export class LzwDecoder extends BaseDecoder {
  override decodeBlock(buffer: ArrayBufferLike): ArrayBufferLike {
    const input = new Uint8Array(buffer);
    // A code stands for a run that is in the output already.
    const [starts, lengths] = [new Uint32Array(CODES), new Uint16Array(CODES)];
    let output = new Uint8Array(2 * input.length);
    let [written, free, bit] = [0, FIRST_FREE, 0];
    for (;;) {
      // Codes widen one early. `free` counts the entry that the last code began.
      const width = Math.min(32 - Math.clz32(free), 12);
      if (bit + width > 8 * input.length) break;
      const at = Math.floor(bit / 8);
      const three = (input[at]! << 16) | ((input[at + 1] ?? 0) << 8) | (input[at + 2] ?? 0);
      const code = (three >> (24 - width - (bit % 8))) & ((1 << width) - 1);
      bit += width;
      if (code === END) break;
      if (code === CLEAR) {
        free = FIRST_FREE;
        continue;
      }
      const length = code < CLEAR ? 1 : lengths[code]!;
      if (code >= free || written + length > READ_LIMITS.rasterBlockBytes) throw new RangeError("damaged LZW");
      if (written + length > output.length) output = grown(output, written + length);
      if (code < CLEAR) output[written] = code;
      else for (let nth = 0, from = starts[code]!; nth < length; nth++) output[written + nth] = output[from + nth]!;
      if (free < CODES) {
        starts[free] = written;
        lengths[free++] = length + 1;
      }
      written += length;
    }
    return output.buffer.slice(0, written);
  }
}
