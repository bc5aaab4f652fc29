import type { Pixel } from "./camera.ts";

export interface Grey {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The full size first, and each half the one before. */
export type Pyramid = Grey[];

const SMALLEST_SIDE = 450;

function halved({ width: full, height: rows, data: from }: Grey): Grey {
  const [width, height] = [full >> 1, rows >> 1];
  const data = new Uint8Array(width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let at = 2 * y * full, end = to + width; to < end; at += 2)
      data[to++] = (from[at]! + from[at + 1]! + from[at + full]! + from[at + full + 1]! + 2) >> 2;
  }
  return { width, height, data };
}

/** Of red, green, blue and alpha. */
export function pyramidOf(width: number, height: number, colours: ArrayLike<number>): Pyramid {
  const data = new Uint8Array(width * height);
  for (let at = 0; at < data.length; at++)
    data[at] = (77 * colours[4 * at]! + 150 * colours[4 * at + 1]! + 29 * colours[4 * at + 2]!) >> 8;
  const levels: Grey[] = [{ width, height, data }];
  while (Math.max(levels.at(-1)!.width, levels.at(-1)!.height) >= 2 * SMALLEST_SIDE)
    levels.push(halved(levels.at(-1)!));
  return levels;
}

export const toLevel = ([x, y]: Pixel, level: number): Pixel => [
  (x + 0.5) / 2 ** level - 0.5,
  (y + 0.5) / 2 ** level - 0.5,
];

/** Between pixels, and past the edge as at the edge. */
export function greyAt({ width, height, data }: Grey, x: number, y: number): number {
  const [u, v] = [Math.min(Math.max(x, 0), width - 1.001), Math.min(Math.max(y, 0), height - 1.001)];
  const [at, right, down] = [Math.floor(v) * width + Math.floor(u), u % 1, v % 1];
  const top = data[at]! + right * (data[at + 1]! - data[at]!);
  return top + down * (data[at + width]! + right * (data[at + width + 1]! - data[at + width]!) - top);
}
