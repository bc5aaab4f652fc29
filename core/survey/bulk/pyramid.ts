import { Refusal } from "#core/geodesy/refusal.ts";
import { bytesOf } from "#core/survey/bytes-of.ts";
import { rangeIn } from "#core/survey/surface/tin.ts";
import type { Packing } from "./bulk.ts";
import { MANIFEST_VERSION, type RasterManifest, type Span } from "./manifest.ts";
import { encodeHeights, outlineOfRaster } from "./raster.ts";

/** Four bytes for each pixel: red, green, blue and alpha, or one 32-bit height. */
export type Pixels = Uint32Array;

export interface RasterSource extends Pick<RasterManifest, "content" | "affine"> {
  width: number;
  height: number;
  /** Fills `into` with whole rows. It may call `pause` between large parts. */
  readRows: (top: number, count: number, into: Pixels, pause?: () => void) => Promise<void>;
}

export const floatsOf = ({ buffer, byteOffset, length }: Pixels) => new Float32Array(buffer, byteOffset, length);
const NO_HEIGHT = new Uint32Array(Float32Array.of(NaN).buffer)[0]!;

/** Each pixel of `half` is the mean of those of its four that have data. */
function halve(full: Pixels, width: number, rows: number, half: Pixels, isPicture: boolean): void {
  const [heights, halved, across] = [floatsOf(full), floatsOf(half), Math.ceil(width / 2)];
  for (let row = 0; row < rows; row += 2) {
    for (let column = 0; column < width; column += 2) {
      let red = 0;
      let green = 0;
      let blue = 0;
      let weights = 0;
      let count = 0;
      for (let y = row; y < row + 2 && y < rows; y++) {
        for (let x = column; x < column + 2 && x < width; x++, count++) {
          const at = y * width + x;
          const weight = isPicture ? full[at]! >>> 24 : Number(!Number.isNaN(heights[at]));
          if (weight === 0) continue;
          weights += weight;
          red += isPicture ? (full[at]! & 255) * weight : heights[at]!;
          green += ((full[at]! >> 8) & 255) * weight;
          blue += ((full[at]! >> 16) & 255) * weight;
        }
      }
      const to = (row / 2) * across + column / 2;
      if (!isPicture) halved[to] = red / weights;
      else
        half[to] =
          (red / weights + 0.5) |
          ((green / weights + 0.5) << 8) |
          ((blue / weights + 0.5) << 16) |
          ((weights / count) << 24);
    }
  }
}

/** Tiles a raster in its own grid, with overviews. It holds one row of tiles of each level, whatever the raster's height. */
export async function packRaster(source: RasterSource, packing: Packing): Promise<RasterManifest> {
  const { content, affine } = source;
  const [isPicture, tile] = content === "picture" ? [true, 512] : [false, 256];
  const sizes = [{ width: source.width, height: source.height }];
  for (let last = sizes[0]!; Math.max(last.width, last.height) > tile; last = sizes.at(-1)!)
    sizes.push({ width: Math.ceil(last.width / 2), height: Math.ceil(last.height / 2) });
  const levels = sizes.map((size) => ({ ...size, tiles: [] as (Span | null)[] }));
  const bands = sizes.map(({ width }) => ({ pixels: new Uint32Array(width * tile), rows: 0, done: 0 }));
  let [low, high] = [Infinity, -Infinity];
  const report = () => packing.onProgress?.(bands[0]!.done / source.height);

  async function encode(pixels: Pixels, width: number, rows: number, left: number): Promise<Uint8Array | null> {
    const columns = Math.min(tile, width - left);
    // A picture's last tiles are cut to size, so that no dark edge bleeds into them.
    const own = isPicture ? new Uint32Array(columns * rows) : new Uint32Array(tile * tile).fill(NO_HEIGHT);
    for (let row = 0; row < rows; row++)
      own.set(pixels.subarray(row * width + left, row * width + left + columns), row * (isPicture ? columns : tile));
    if (isPicture) return own.some((pixel) => pixel >>> 24) ? packing.encodePicture(bytesOf(own), columns, rows) : null;
    const [least, most] = rangeIn(floatsOf(own));
    [low, high] = [Math.min(low, least), Math.max(high, most)];
    return least <= most ? encodeHeights(floatsOf(own)) : null;
  }

  async function flush(level: number): Promise<void> {
    const [band, { width, tiles }, next] = [bands[level]!, levels[level]!, bands[level + 1]];
    const { pixels, rows } = band;
    for (let left = 0; left < width; left += 4 * tile) {
      const lefts = [0, 1, 2, 3].map((nth) => left + nth * tile).filter((each) => each < width);
      for (const bytes of await Promise.all(lefts.map((each) => encode(pixels, width, rows, each))))
        tiles.push(bytes && (await packing.add(bytes)));
      report();
    }
    [band.done, band.rows] = [band.done + rows, 0];
    if (!next) return;
    halve(pixels, width, rows, next.pixels.subarray(next.rows * levels[level + 1]!.width), isPicture);
    next.rows += Math.ceil(rows / 2);
    if (next.rows === tile || next.done + next.rows === levels[level + 1]!.height) await flush(level + 1);
  }

  for (let top = 0; top < source.height; top += tile) {
    bands[0]!.rows = Math.min(tile, source.height - top);
    await source.readRows(top, bands[0]!.rows, bands[0]!.pixels, report);
    await flush(0);
  }
  if (levels[0]!.tiles.every((span) => span === null) && content !== "depths") throw new Refusal("terrain.rasterEmpty");
  const outline = outlineOfRaster(affine, source.width, source.height);
  return {
    kind: "raster",
    version: MANIFEST_VERSION,
    outline,
    content,
    affine,
    tile,
    levels,
    range: low <= high ? [low, high] : [0, 0],
  };
}
