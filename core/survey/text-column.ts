import { grown } from "./grown.ts";

/** UTF-8 texts end to end, laid out as Arrow has them: a million strings as objects would not fit a browser's budget. */
export interface TextColumn {
  /** Text `i` is `bytes[offsets[i]]` up to `bytes[offsets[i + 1]]`. */
  offsets: Int32Array;
  bytes: Uint8Array;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function textAt({ offsets, bytes }: TextColumn, row: number): string {
  const start = offsets[row]!;
  const end = offsets[row + 1]!;
  return start === end ? "" : decoder.decode(bytes.subarray(start, end));
}

/** For reading every row: one decode of the whole column is many times quicker than a decode per row. */
export function bulkReader({ offsets, bytes }: TextColumn): (row: number) => string {
  const whole = decoder.decode(bytes);
  if (whole.length === bytes.length) return (row) => whole.slice(offsets[row], offsets[row + 1]);

  // Count UTF-16 units: none for a continuation byte, two for the lead of a four-byte character.
  const starts = new Int32Array(offsets.length);
  for (let row = 0, at = 0, units = 0; row < offsets.length; row++) {
    for (; at < offsets[row]!; at++) units += bytes[at]! >= 0xf0 ? 2 : (bytes[at]! & 0xc0) === 0x80 ? 0 : 1;
    starts[row] = units;
  }
  return (row) => whole.slice(starts[row], starts[row + 1]);
}

const encoder = new TextEncoder();
const USUAL_TEXT_BYTES = 10;

export class TextColumnBuilder {
  private offsets: Int32Array;
  private bytes: Uint8Array;
  private count = 0;

  constructor(room = 64) {
    this.offsets = new Int32Array(room + 1);
    this.bytes = new Uint8Array(room * USUAL_TEXT_BYTES);
  }

  add(text: string): void {
    let end = this.offsets[this.count]!;
    if (end + text.length * 3 > this.bytes.length) this.bytes = grown(this.bytes, end + text.length * 3);
    if (this.count + 2 > this.offsets.length) this.offsets = grown(this.offsets, this.count + 2);

    // Most cells are short and ASCII, where a loop beats the call into the encoder.
    const { bytes } = this;
    let i = 0;
    for (let unit; i < text.length && (unit = text.charCodeAt(i)) < 0x80; i++) bytes[end++] = unit;
    if (i < text.length) end += encoder.encodeInto(text.slice(i), bytes.subarray(end)).written;
    this.offsets[++this.count] = end;
  }

  finish(): TextColumn {
    return {
      offsets: this.offsets.subarray(0, this.count + 1),
      bytes: this.bytes.subarray(0, this.offsets[this.count]),
    };
  }
}

export function takeTexts({ offsets, bytes }: TextColumn, rows: ArrayLike<number>): TextColumn {
  const taken = new Int32Array(rows.length + 1);
  for (let i = 0; i < rows.length; i++) taken[i + 1] = taken[i]! + offsets[rows[i]! + 1]! - offsets[rows[i]!]!;
  const takenBytes = new Uint8Array(taken[rows.length]!);
  for (let i = 0; i < rows.length; i++) {
    for (let to = taken[i]!, from = offsets[rows[i]!]!; to < taken[i + 1]!;) takenBytes[to++] = bytes[from++]!;
  }
  return { offsets: taken, bytes: takenBytes };
}
