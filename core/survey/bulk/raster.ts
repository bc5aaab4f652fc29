import { deflateSync, inflateSync } from "fflate";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { RasterManifest, ReadSpan } from "./manifest.ts";

type Affine = RasterManifest["affine"];

/** Whole numbers are pixels' corners. */
export const spotOfPixel = ([east, a, b, north, c, d]: Affine, column: number, row: number): Spot => ({
  east: east + a * column + b * row,
  north: north + c * column + d * row,
});

export function pixelOfSpot([east, a, b, north, c, d]: Affine, spot: Spot): [column: number, row: number] {
  const [x, y, size] = [spot.east - east, spot.north - north, a * d - b * c];
  return [(d * x - b * y) / size, (a * y - c * x) / size];
}

export const outlineOfRaster = (affine: Affine, width: number, height: number): RasterManifest["outline"] =>
  [
    [0, height],
    [width, height],
    [width, 0],
    [0, 0],
    [0, height],
  ].map(([column, row]) => {
    const { east, north } = spotOfPixel(affine, column!, row!);
    return [east, north];
  });

/** The longer side of a pixel in the middle, in the grid that `carry` leads to. */
export function pixelSizeOf({ affine, levels: [full] }: RasterManifest, carry: (columns: Columns) => Columns): number {
  const spots = [
    [0, 0],
    [1, 0],
    [0, 1],
  ].map(([across, down]) => spotOfPixel(affine, full!.width / 2 + across!, full!.height / 2 + down!));
  const columnOf = (axis: keyof Spot) => Float64Array.from(spots, (spot) => spot[axis]);
  const { north, east } = carry({ north: columnOf("north"), east: columnOf("east"), height: new Float64Array(3) });
  return Math.max(...[1, 2].map((at) => Math.hypot(north[at]! - north[0]!, east[at]! - east[0]!)));
}

/** Each height's four bytes go to four planes, in which neighbours are alike and deflate well. */
export function encodeHeights(heights: Float32Array): Uint8Array {
  const bytes = new Uint8Array(heights.buffer, heights.byteOffset, heights.byteLength);
  const planes = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) planes[(at & 3) * heights.length + (at >> 2)] = bytes[at]!;
  return deflateSync(planes, { level: 1 });
}

/** A whole tile, row by row, with NaN for no data. */
export function decodeHeights(packed: Uint8Array, tile: number): Float32Array {
  const planes = inflateSync(packed, { out: new Uint8Array(4 * tile * tile) });
  const bytes = new Uint8Array(4 * tile * tile);
  for (let at = 0; at < bytes.length; at++) bytes[at] = planes[(at & 3) * tile * tile + (at >> 2)]!;
  return new Float32Array(bytes.buffer);
}

/** The middle of every pixel that has a height. */
export async function* rasterBatches({ affine, tile, levels: [full] }: RasterManifest, read: ReadSpan) {
  const across = Math.ceil(full!.width / tile);
  for (const [nth, span] of full!.tiles.entries()) {
    if (!span) continue;
    const heights = decodeHeights(await read(span), tile);
    const places = new Uint32Array(heights.length).map((_, at) => at).filter((at) => !Number.isNaN(heights[at]));
    const spots = Array.from(places, (at) =>
      spotOfPixel(
        affine,
        (nth % across) * tile + (at % tile) + 0.5,
        Math.floor(nth / across) * tile + Math.floor(at / tile) + 0.5,
      ),
    );
    const columnOf = (axis: keyof Spot) => Float64Array.from(spots, (spot) => spot[axis]);
    const height = Float64Array.from(places, (at) => heights[at]!);
    yield { north: columnOf("north"), east: columnOf("east"), height, progress: (nth + 1) / full!.tiles.length };
  }
}

/** Bilinear between pixels' middles, of those that have data. NaN where the spot's own pixel has none. */
export async function heightsAt(
  { affine, tile, levels }: RasterManifest,
  level: number,
  spots: Spot[],
  tileAt: (level: number, nth: number) => Promise<Float32Array | null>,
): Promise<number[]> {
  const { width, height } = levels[level]!;
  const across = Math.ceil(width / tile);
  const pixels = spots.map((spot) => pixelOfSpot(affine, spot).map((value) => value / 2 ** level) as [number, number]);
  const tileOf = (column: number, row: number) =>
    column >= 0 && row >= 0 && column < width && row < height
      ? Math.floor(row / tile) * across + Math.floor(column / tile)
      : -1;
  const around = ([x, y]: [number, number]) =>
    [0, 1].flatMap((down) => [0, 1].map((right) => [Math.floor(x - 0.5) + right, Math.floor(y - 0.5) + down] as const));
  const wanted = new Set(pixels.flatMap((pixel) => around(pixel).map((each) => tileOf(...each))));
  const tiles = new Map(
    await Promise.all([...wanted].map(async (nth) => [nth, nth < 0 ? null : await tileAt(level, nth)] as const)),
  );
  const valueAt = (column: number, row: number) =>
    tiles.get(tileOf(column, row))?.[(row % tile) * tile + (column % tile)] ?? NaN;
  return pixels.map(([x, y]) => {
    // The far edges belong to the last pixels.
    const own = (value: number, count: number) =>
      Math.abs(value - count) < 1e-6 ? count - 1 : Math.floor(value + 1e-6);
    if (Number.isNaN(valueAt(own(x, width), own(y, height)))) return NaN;
    let [sum, weights] = [0, 0];
    for (const [column, row] of around([x, y])) {
      const [value, weight] = [valueAt(column, row), (1 - Math.abs(column + 0.5 - x)) * (1 - Math.abs(row + 0.5 - y))];
      if (!Number.isNaN(value)) [sum, weights] = [sum + value * weight, weights + weight];
    }
    return sum / weights;
  });
}
