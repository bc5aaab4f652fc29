/** Large enough to be worth a write. */
const CHUNK_BYTES = 2 ** 17;

/** Bytes laid end to end, little-endian. Each call that adds some returns where they start. */
export class ByteWriter {
  length = 0;
  bytes = new Uint8Array(2 * CHUNK_BYTES);
  view = new DataView(this.bytes.buffer);

  get isFull(): boolean {
    return this.length >= CHUNK_BYTES;
  }

  /** Makes room, which the caller must fill. It may replace `bytes` and `view`. */
  reserve(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      const grown = new Uint8Array(2 * this.length);
      grown.set(this.bytes);
      this.bytes = grown;
      this.view = new DataView(grown.buffer);
    }
    return at;
  }

  repeat(byte: number, count: number): void {
    for (let at = this.reserve(count); at < this.length; at++) this.bytes[at] = byte;
  }

  u16(value: number): void {
    const at = this.reserve(2);
    this.view.setUint16(at, value, true);
  }

  u32(value: number, littleEndian = true): number {
    const at = this.reserve(4);
    this.view.setUint32(at, value, littleEndian);
    return at;
  }

  i64(value: bigint): void {
    const at = this.reserve(8);
    this.view.setBigInt64(at, value, true);
  }

  f64(value: number): void {
    const at = this.reserve(8);
    this.view.setFloat64(at, value, true);
  }

  /** Most cells are short, where a loop beats making a view to copy. */
  copy(from: ArrayLike<number>, start = 0, end = from.length): number {
    const at = this.reserve(end - start);
    const { bytes } = this;
    for (let to = at; start < end;) bytes[to++] = from[start++]!;
    return at;
  }

  /** Hands over what was written, and starts again. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }
}
