import { Refusal } from "#core/geodesy/refusal.ts";
import { Records } from "./records.ts";

const [TAB, LF, CR, CTRL_Z, SPACE, COMMA, MINUS, POINT, ZERO] = [9, 10, 13, 26, 32, 44, 45, 46, 48];
const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A text DXF: each tag is a line with its code, and a line with its value. */
export class TextRecords extends Records {
  private readonly lineEnd: number;

  constructor(bytes: Uint8Array) {
    super(bytes);
    this.lineEnd = bytes.subarray(0, 4096).includes(LF) ? LF : CR;
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.offset = 3;
  }

  protected readTag(): number | null {
    const { bytes, lineEnd } = this;
    const { length } = bytes;
    let at = this.offset;
    let byte = bytes[at];
    // An empty line where a code belongs is passed over.
    for (; byte === SPACE || byte === CR || byte === LF || byte === TAB; byte = bytes[++at]) {
      if (byte === lineEnd) this.line++;
    }
    if (byte === undefined || byte === CTRL_Z) return null;

    const first = at;
    let code = 0;
    for (; byte !== undefined && byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at]) code = code * 10 + byte - ZERO;
    const digits = at - first;
    while (byte !== lineEnd && (byte === SPACE || byte === CR || byte === TAB)) byte = bytes[++at];
    if (byte === undefined) return null;
    if (byte !== lineEnd || digits === 0 || digits > 5) throw new Refusal("cadNotATag", {}, this.line + 1);

    const start = ++at;
    while (at < length && bytes[at] !== lineEnd) at++;
    this.offset = at + 1;
    while (at > start && bytes[at - 1] === CR) at--;
    this.valueStart = start;
    this.valueEnd = at;
    this.line += 2;
    return code;
  }

  /** A program that follows the computer's language may write a decimal comma. */
  protected parseNumber(index: number): number {
    const { bytes } = this;
    const end = this.ends[index]!;
    let at = this.starts[index]!;
    while (at < end && bytes[at] === SPACE) at++;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (sign < 0) at++;
    let whole = 0;
    let digits = 0;
    let point = -1;
    for (; at < end; at++) {
      const byte = bytes[at]!;
      if (byte >= ZERO && byte <= ZERO + 9) {
        whole = whole * 10 + (byte - ZERO);
        digits++;
      } else if ((byte === POINT || byte === COMMA) && point < 0) point = digits;
      else break;
    }
    // One division of two exact numbers rounds as `Number` does.
    const power = POWERS[point < 0 ? 0 : digits - point];
    if (at === end && digits > 0 && power && whole <= Number.MAX_SAFE_INTEGER) return (sign * whole) / power + 0;
    const text = this.textAt(index).trim().replace(",", ".");
    return text.length < 400 && DECIMAL.test(text) ? Number(text) : NaN;
  }

  lineOf(index: number): number {
    let line = this.bookmark.line + 1;
    for (let at = this.bookmark.offset; at < this.starts[index]!; at++) if (this.bytes[at] === this.lineEnd) line++;
    return line;
  }
}
