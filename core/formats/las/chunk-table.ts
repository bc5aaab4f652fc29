// laz-perf decodes a chunk, or a whole file in memory, but does not say where the chunks are. Their table is coded as
// the LAZ 1.4 specification describes: an adaptive arithmetic code of each number's difference from the one before.

const LEAST_LENGTH = 2 ** 24;

/** How often each symbol has come, and from that its share of the range. */
class Model {
  readonly shift: number;
  readonly starts: number[];
  private readonly counts: number[];
  private total = 0;
  private cycle: number;
  private untilUpdate = 0;

  constructor(symbols: number) {
    [this.counts, this.starts, this.cycle, this.shift] = [Array<number>(symbols).fill(1), [], symbols, 15];
    this.update();
    this.untilUpdate = this.cycle = (symbols + 6) >> 1;
  }

  count(symbol: number): void {
    this.counts[symbol]!++;
    if (--this.untilUpdate === 0) this.update();
  }

  private update(): void {
    const { counts } = this;
    if ((this.total += this.cycle) > 2 ** 15)
      this.total = counts.reduce((sum, count, at) => sum + (counts[at] = (count + 1) >> 1), 0);
    let sum = 0;
    for (const [at, count] of counts.entries()) {
      this.starts[at] = Math.floor((Math.floor(2 ** 31 / this.total) * sum) / 2 ** 16);
      sum += count;
    }
    this.untilUpdate = this.cycle = Math.min((5 * this.cycle) >> 2, (counts.length + 6) << 3);
  }
}

/** The same for two symbols, which has a pace of its own. */
class BitModel {
  readonly shift = 13;
  readonly starts = [0, 2 ** 12];
  private zeros = 1;
  private total = 2;
  private cycle = 4;
  private untilUpdate = 4;

  count(bit: number): void {
    this.zeros += 1 - bit;
    if (--this.untilUpdate > 0) return;
    if ((this.total += this.cycle) > 2 ** 13) {
      this.zeros = (this.zeros + 1) >> 1;
      this.total = Math.max((this.total + 1) >> 1, this.zeros + 1);
    }
    this.starts[1] = Math.floor((this.zeros * Math.floor(2 ** 31 / this.total)) / 2 ** 18);
    this.untilUpdate = this.cycle = Math.min((5 * this.cycle) >> 2, 64);
  }
}

class Decoder {
  private at = 0;
  private value = 0;
  private length = 2 ** 32 - 1;

  constructor(private readonly bytes: Uint8Array) {
    while (this.at < 4) this.value = this.value * 256 + (bytes[this.at++] ?? 0);
  }

  symbol(model: Model | BitModel): number {
    const unit = Math.floor(this.length / 2 ** model.shift);
    const symbol = model.starts.findLastIndex((start) => start * unit <= this.value);
    const [from, to] = [model.starts[symbol]! * unit, model.starts[symbol + 1]];
    this.narrow(from, (to === undefined ? this.length : to * unit) - from);
    model.count(symbol);
    return symbol;
  }

  bits(count: number): number {
    if (count > 19) return this.bits(16) + this.bits(count - 16) * 2 ** 16;
    const unit = Math.floor(this.length / 2 ** count);
    const bits = Math.floor(this.value / unit);
    this.narrow(bits * unit, unit);
    return bits;
  }

  private narrow(from: number, length: number): void {
    [this.value, this.length] = [this.value - from, length];
    for (; this.length < LEAST_LENGTH && this.length > 0; this.length *= 256)
      this.value = this.value * 256 + (this.bytes[this.at++] ?? 0);
  }
}

export interface Chunk {
  points: number;
  bytes: number;
}

/** With no `chunkSize`, each chunk's number of points is in the table too, as in COPC. */
export function decodeChunkTable(bytes: Uint8Array, count: number, chunkSize: number | undefined): Chunk[] {
  const decoder = new Decoder(bytes);
  const [widths, small] = [[new Model(33), new Model(33)], new BitModel()];
  const tops = Array.from({ length: 32 }, (_, width) => new Model(2 ** Math.min(Math.max(width, 1), 8)));
  function difference(context: 0 | 1): number {
    const width = decoder.symbol(widths[context]!);
    if (width === 0) return decoder.symbol(small);
    if (width === 32) return -(2 ** 31);
    const top = decoder.symbol(tops[width]!);
    const code = width > 8 ? top * 2 ** (width - 8) + decoder.bits(width - 8) : top;
    return code >= 2 ** (width - 1) ? code + 1 : code - 2 ** width + 1;
  }
  let last = { points: 0, bytes: 0 };
  return Array.from(
    { length: count },
    () => (last = { points: chunkSize ?? last.points + difference(0), bytes: last.bytes + difference(1) }),
  );
}
