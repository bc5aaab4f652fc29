import { Records } from "./records.ts";

const SENTINEL = "AutoCAD Binary DXF\r\n\x1a\0";

export const isBinary = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, SENTINEL.length)) === SENTINEL;

const [TEXT, BYTE, SHORT, LONG, HUGE, DOUBLE, CHUNK] = [0, 1, 2, 3, 4, 5, 6];
const SIZES = [0, 1, 2, 4, 8, 8];

/** What the value of each code is. */
const KINDS = new Uint8Array(1072);
for (const [kind, ...ranges] of [
  [DOUBLE, 10, 59, 110, 149, 210, 239, 460, 469, 1010, 1059],
  [SHORT, 60, 79, 170, 179, 270, 289, 370, 389, 400, 409, 1060, 1070],
  [LONG, 90, 99, 420, 429, 440, 459, 1071, 1071],
  [HUGE, 160, 169],
  [BYTE, 290, 299],
  [CHUNK, 310, 319, 1004, 1004],
]) {
  for (let i = 0; i < ranges.length; i += 2) KINDS.fill(kind!, ranges[i], ranges[i + 1]! + 1);
}

export class BinaryRecords extends Records {
  private readonly view: DataView;
  /** Up to R12 a code is one byte, or 255 and two more. The first tag, `0 SECTION`, shows which. */
  private readonly hasShortCodes: boolean;

  constructor(bytes: Uint8Array) {
    super(bytes);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.offset = SENTINEL.length;
    this.hasShortCodes = bytes[this.offset + 1] !== 0;
  }

  protected readTag(): number | null {
    const { bytes } = this;
    let at = this.offset;
    if (at + 3 > bytes.length) return null;
    let code = bytes[at++]!;
    if (!this.hasShortCodes) code |= bytes[at++]! << 8;
    else if (code === 255) code = bytes[at++]! | (bytes[at++]! << 8);

    const kind = KINDS[code] ?? TEXT;
    const end = kind === TEXT ? bytes.indexOf(0, at) : at + (kind === CHUNK ? bytes[at]! + 1 : SIZES[kind]!);
    if (!(end >= 0 && end <= bytes.length)) return null;
    this.valueStart = at;
    this.valueEnd = end;
    this.offset = kind === TEXT ? end + 1 : end;
    return code;
  }

  protected parseNumber(index: number): number {
    const at = this.starts[index]!;
    const kind = KINDS[this.codes[index]!];
    if (kind === DOUBLE) return this.view.getFloat64(at, true);
    if (kind === SHORT) return this.view.getInt16(at, true);
    if (kind === LONG) return this.view.getInt32(at, true);
    return kind === BYTE ? this.view.getUint8(at) : NaN;
  }

  lineOf(): undefined {
    return undefined;
  }
}
