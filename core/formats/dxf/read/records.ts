import { Refusal } from "#core/geodesy/refusal.ts";
import { grown } from "#core/survey/grown.ts";
import type { Vec } from "./drawing/model.ts";

const EMBEDDED_OBJECT = 101;
const COMMENT = 999;

/** Where a record starts, to come back to. */
export interface Bookmark {
  offset: number;
  line: number;
}

/**
 * Goes through a DXF a record at a time: a tag with code 0, and those up to the next. Only the places of values are
 * noted, so that a value which nobody asks for is never decoded.
 */
export abstract class Records {
  /** Upper case. Empty once the bytes have run out. */
  type = "";
  count = 0;
  codes = new Int32Array(64);
  decoder = new TextDecoder("utf-8");
  bookmark: Bookmark = { offset: 0, line: 0 };
  /** Lookups by code see the tags from `from` up to `to`. At first that is all but an embedded object. */
  from = 0;
  to = 0;

  protected starts = new Int32Array(64);
  protected ends = new Int32Array(64);
  protected offset = 0;
  protected line = 0;
  protected valueStart = 0;
  protected valueEnd = 0;

  constructor(readonly bytes: Uint8Array) {}

  /** Moves past one tag, and sets where its value lies. Gives its code, or null at the end. */
  protected abstract readTag(): number | null;
  /** NaN for what is not a number. */
  protected abstract parseNumber(index: number): number;
  /** Counted from 1. A binary file has none. */
  abstract lineOf(index: number): number | undefined;

  goTo({ offset, line }: Bookmark): void {
    [this.offset, this.line] = [offset, line];
    this.next();
  }

  next(): void {
    this.bookmark = { offset: this.offset, line: this.line };
    let count = 0;
    let embedded = 0;
    for (;;) {
      const { offset, line } = this;
      const code = this.readTag();
      if (code === null) break;
      if (code === COMMENT && count === 0) {
        this.bookmark = { offset: this.offset, line: this.line };
        continue;
      }
      if (code === 0 && count > 0) {
        this.offset = offset;
        this.line = line;
        break;
      }
      if (count === this.codes.length) {
        [this.codes, this.starts, this.ends] = [grown(this.codes, 0), grown(this.starts, 0), grown(this.ends, 0)];
      }
      if (code === EMBEDDED_OBJECT) embedded ||= count;
      this.codes[count] = code;
      this.starts[count] = this.valueStart;
      this.ends[count++] = this.valueEnd;
      if (count === 1) this.type = this.textAt(0).trim().toUpperCase() || "?";
      // Anything may follow the end, such as DOS's Ctrl-Z.
      if (this.type === "EOF") break;
    }
    if (count === 0) this.type = "";
    this.count = count;
    this.from = 0;
    this.to = embedded || count;
  }

  bytesAt(index: number): Uint8Array {
    return this.bytes.subarray(this.starts[index], this.ends[index]);
  }

  textAt(index: number): string {
    const [start, end] = [this.starts[index]!, this.ends[index]!];
    if (end - start > 12) return this.decoder.decode(this.bytesAt(index));
    // Most values are short and ASCII, where a loop beats the call into the decoder.
    let text = "";
    for (let at = start; at < end; at++) {
      if (this.bytes[at]! >= 0x80) return this.decoder.decode(this.bytesAt(index));
      text += String.fromCharCode(this.bytes[at]!);
    }
    return text;
  }

  numberAt(index: number): number {
    const number = this.parseNumber(index);
    if (Number.isFinite(number)) return number;
    const line = this.lineOf(index);
    const value = line ? this.textAt(index).trim().slice(0, 40) : String(number);
    throw new Refusal("cadNotANumber", { value, type: this.type.slice(0, 40) }, line);
  }

  /** The point whose X is at `index`. */
  vecAt(index: number): Vec {
    const code = this.codes[index]!;
    const part = (step: number) =>
      index + step < this.count && this.codes[index + step] === code + 10 * step ? this.numberAt(index + step) : 0;
    return [this.numberAt(index), part(1), part(2)];
  }

  /** -1 when there is none. */
  find(code: number, from = this.from, to = this.to): number {
    for (let index = from; index < to; index++) if (this.codes[index] === code) return index;
    return -1;
  }

  findAll(code: number): number[] {
    const found: number[] = [];
    for (let index = this.from; index < this.to; index++) if (this.codes[index] === code) found.push(index);
    return found;
  }

  has(code: number): boolean {
    return this.find(code) >= 0;
  }

  number(code: number, otherwise = 0): number {
    const index = this.find(code);
    return index < 0 ? otherwise : this.numberAt(index);
  }

  numbers(code: number): number[] {
    return this.findAll(code).map((index) => this.numberAt(index));
  }

  /** DXF writes most angles in degrees. */
  angle(code: number): number {
    return (this.number(code) * Math.PI) / 180;
  }

  text(code: number): string {
    const index = this.find(code);
    return index < 0 ? "" : this.textAt(index);
  }

  name(code: number): string {
    return this.text(code).trim();
  }

  /** Before R11 a Z was the entity's elevation, and some programs still write it so. */
  vec(code: number, otherwise?: Vec): Vec {
    if (otherwise && !this.has(code)) return otherwise;
    const z = this.find(code + 20);
    return [this.number(code), this.number(code + 10), z >= 0 ? this.numberAt(z) : code < 20 ? this.number(38) : 0];
  }

  vecs(code: number): Vec[] {
    return this.findAll(code).map((index) => this.vecAt(index));
  }

  /** Runs `read` with lookups narrowed to these tags. */
  inside<Result>(from: number, to: number, read: () => Result): Result {
    const outer = [this.from, this.to] as const;
    [this.from, this.to] = [from, to];
    const result = read();
    [this.from, this.to] = outer;
    return result;
  }

  /** Runs `read` inside each run of tags that starts with one of `starts`. */
  runs<Result>(starts: number[], read: () => Result): Result[] {
    return starts.map((start, i) => this.inside(start, starts[i + 1] ?? this.to, read));
  }

  /** Runs `read` inside the extended data of one application, if the record has any. */
  extended<Result>(application: string, read: () => Result): Result | undefined {
    if (this.codes[this.count - 1]! < 1000) return undefined;
    for (let start = this.find(1001, 0, this.count); start >= 0;) {
      const next = this.find(1001, start + 1, this.count);
      if (this.textAt(start).trim() === application) return this.inside(start, next < 0 ? this.count : next, read);
      start = next;
    }
    return undefined;
  }
}
