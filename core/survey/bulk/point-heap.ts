import { bytesOf } from "#core/survey/bytes-of.ts";
import { joinArrays } from "#core/survey/join-arrays.ts";
import type { Shelf } from "./bulk.ts";
import { WORDS } from "./cloud.ts";
import type { Span } from "./manifest.ts";

/** The points of a larger node wait on the disk. */
export const POINTS_IN_MEMORY = 600_000;

/** A lone run is not copied. */
export const concatenated = (runs: Int32Array[]): Int32Array =>
  runs.length === 1 ? runs[0]! : joinArrays<Int32Array>(Int32Array, runs);

/** Points that wait for their node. */
export class Heap {
  count = 0;
  private readonly runs: Int32Array[] = [];
  private readonly spans: Span[] = [];

  constructor(private readonly disk: Shelf | null) {}

  /** With no disk, it holds on to `words` itself. */
  async add(words: Int32Array): Promise<void> {
    this.count += words.length / WORDS;
    if (!this.disk) return void this.runs.push(words);
    const most = POINTS_IN_MEMORY * WORDS;
    for (let at = 0; at < words.length; at += most)
      this.spans.push(await this.disk.add(bytesOf(words.subarray(at, at + most))));
  }

  /** Gives each point once. Those from the disk come in `room`, and in one batch if they fit. */
  async *drain(room: Int32Array): AsyncGenerator<Int32Array> {
    if (!this.disk) return yield concatenated(this.runs.splice(0));
    let filled = 0;
    for (const span of this.spans.splice(0)) {
      const length = span[1] / room.BYTES_PER_ELEMENT;
      if (filled + length > room.length) {
        yield room.subarray(0, filled);
        filled = 0;
      }
      await this.disk.read(span, bytesOf(room.subarray(filled, (filled += length))));
    }
    yield room.subarray(0, filled);
  }
}
