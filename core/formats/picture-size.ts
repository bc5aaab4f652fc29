import { READ_LIMITS } from "./read-limits.ts";
import { viewOf } from "./vector/binary.ts";

interface Size {
  width: number;
  height: number;
}

/** A JPEG's size, and the bytes before its frame, which hold the metadata. Undefined if `bytes` end sooner. */
export function frameIn(bytes: Uint8Array): (Size & { head: Uint8Array }) | undefined {
  const view = viewOf(bytes);
  for (let at = 2; at + 9 <= bytes.length;) {
    const marker = bytes[at + 1]!;
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) at++;
    else if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker))
      return { height: view.getUint16(at + 5), width: view.getUint16(at + 7), head: bytes.subarray(0, at + 9) };
    else at += 2 + view.getUint16(at + 2);
  }
  return undefined;
}

const HEADER_BYTES = 30;

function webpSize(chunk: string, view: DataView): Size {
  const bits = (at: number, shift: number, count: number) => (view.getUint32(at, true) >>> shift) % 2 ** count;
  if (chunk === "VP8X") return { width: bits(24, 0, 24) + 1, height: bits(26, 8, 24) + 1 };
  if (chunk === "VP8L") return { width: bits(21, 0, 14) + 1, height: bits(21, 14, 14) + 1 };
  return { width: bits(26, 0, 14), height: bits(26, 16, 14) };
}

/** What the header of a JPEG, PNG, GIF or WebP says. */
export function pictureSizeOf(bytes: Uint8Array): Size | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const [start, view] = [String.fromCharCode(...bytes.subarray(0, 16)), viewOf(bytes)];
  if (start.startsWith("\xff\xd8")) return frameIn(bytes);
  if (start.startsWith("PNG", 1)) return { width: view.getUint32(16), height: view.getUint32(20) };
  if (start.startsWith("GIF8")) return { width: view.getUint16(6, true), height: view.getUint16(8, true) };
  return start.startsWith("WEBP", 8) ? webpSize(start.slice(12), view) : undefined;
}

/** A few kilobytes can describe a picture that fills the memory of whoever looks at it. */
export const hasTooManyPixels = (size: Size | undefined): boolean =>
  size !== undefined && size.width * size.height > READ_LIMITS.picturePixels;
