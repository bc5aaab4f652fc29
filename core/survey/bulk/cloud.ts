import type { Columns } from "#core/geodesy/transform.ts";
import type { Box, CloudManifest, ReadSpan, Triple } from "./manifest.ts";

/** A point is five 32-bit numbers: east, north and height in steps of the scale; red, green, blue and class; intensity. */
export const WORDS = 5;

export const wordsOf = (bytes: Uint8Array): Int32Array => {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
};

export interface CloudPoints extends Columns {
  /** As stored: red in the lowest byte, and the class in the highest. */
  colours: Int32Array;
  intensities: Uint16Array;
}

/** One by itself. Red, green and blue run to 255. */
export interface CloudPoint {
  east: number;
  north: number;
  height: number;
  colour: Triple;
  class: number;
}

export const classOf = (colour: number): number => colour >>> 24;

/** One node's points, or those of the classes that pass. */
export function decodePoints(
  { scale, offset }: CloudManifest,
  bytes: Uint8Array,
  passes?: (own: number) => boolean,
): CloudPoints {
  const words = wordsOf(bytes);
  const most = Math.floor(words.length / WORDS);
  const [east, north, height] = [new Float64Array(most), new Float64Array(most), new Float64Array(most)];
  const [colours, intensities] = [new Int32Array(most), new Uint16Array(most)];
  const passing = Array.from({ length: 256 }, (_, own) => passes?.(own) ?? true);
  let count = 0;
  for (let at = 0; at < most * WORDS; at += WORDS) {
    if (!passing[classOf(words[at + 3]!)]) continue;
    east[count] = words[at]! * scale[0] + offset[0];
    north[count] = words[at + 1]! * scale[1] + offset[1];
    height[count] = words[at + 2]! * scale[2] + offset[2];
    colours[count] = words[at + 3]!;
    intensities[count++] = words[at + 4]!;
  }
  const [columns, rest] = [
    { east: east.subarray(0, count), north: north.subarray(0, count), height: height.subarray(0, count) },
    colours.subarray(0, count),
  ];
  return { ...columns, colours: rest, intensities: intensities.subarray(0, count) };
}

export async function* cloudBatches(manifest: CloudManifest, read: ReadSpan, passes: (own: number) => boolean) {
  for (const [at, { span }] of manifest.nodes.entries())
    yield { ...decodePoints(manifest, await read(span), passes), progress: (at + 1) / manifest.nodes.length };
}

/** About how far apart its points lie where all are shown, in the unit of the heights. */
export function pointSpacingOf({ nodes }: CloudManifest): number {
  // A node that hands points down is full at its own spacing, and what it hands down lies closer.
  const spacings = nodes.flatMap(({ spacing, children }) =>
    children.every((child) => nodes[child]!.children.length === 0) ? spacing : [],
  );
  const [{ span }, middle] = [nodes[0]!, spacings.sort((a, b) => a - b)[spacings.length >> 1]!];
  return nodes.length > 1 ? 0.7 * middle : (128 * middle) / Math.sqrt(span[1] / (4 * WORDS));
}

/** Degrees are told by their size, and by steps far finer than the heights'. */
export const isInDegrees = ([west, south, , east, north]: Box, scale: Triple): boolean =>
  Math.max(Math.abs(west), Math.abs(east)) <= 360 &&
  Math.max(Math.abs(south), Math.abs(north)) <= 90 &&
  scale[0] < scale[2] / 1000;

export const METRES_PER_DEGREE = 111_000;
