import gcoord from "gcoord";
import type { Tile } from "#core/contract/tile-addresses.ts";

const DEGREE = Math.PI / 180;

/**
 * Where the middle of a true tile is drawn on GCJ-02 tiles, in tiles to the east and south. The displacement changes
 * by a few parts in a thousand of the distance, so one figure holds across a tile to about a pixel, at any zoom.
 */
export function displacementOf({ z, x, y }: Tile): [east: number, south: number] {
  const count = 2 ** z;
  const longitude = ((x + 0.5) / count) * 360 - 180;
  const latitude = Math.atan(Math.sinh(Math.PI * (1 - (2 * (y + 0.5)) / count))) / DEGREE;
  const [east, north] = gcoord.transform([longitude, latitude], gcoord.WGS84, gcoord.GCJ02);
  const row = ((1 - Math.asinh(Math.tan(north * DEGREE)) / Math.PI) / 2) * count;
  return [((east - longitude) / 360) * count, row - (y + 0.5)];
}

export type PictureOf = (tile: Tile, signal?: AbortSignal) => Promise<ImageBitmap | null>;

/** Each displaced tile is wanted by four true ones. */
const KEPT_TILES = 96;

/** True tiles, each cut from the displaced ones that cover it. So the data and the map's coordinates know of no shift. */
export function withoutDisplacement(pictureOf: PictureOf): PictureOf {
  const kept = new Map<string, ReturnType<PictureOf>>();
  function shared(tile: Tile) {
    const key = `${tile.z}/${tile.x}/${tile.y}`;
    if (!kept.has(key)) {
      const picture = pictureOf(tile);
      kept.set(key, picture);
      picture.catch(() => kept.delete(key));
      if (kept.size > KEPT_TILES) kept.delete(kept.keys().next().value!);
    }
    return kept.get(key)!;
  }

  return async (tile) => {
    const [east, south] = displacementOf(tile);
    // Less than half a pixel is no shift, and needs no neighbour.
    const steps = (shift: number) => [...new Set([Math.floor(shift + 1 / 1024), Math.ceil(shift - 1 / 1024)])];
    const offsets = steps(east).flatMap((dx) => steps(south).map((dy) => [dx, dy] as const));
    const pictures = await Promise.all(offsets.map(([dx, dy]) => shared({ ...tile, x: tile.x + dx, y: tile.y + dy })));
    const side = pictures.find(Boolean)?.width;
    if (!side) return null;

    const canvas = new OffscreenCanvas(side, side);
    const context = canvas.getContext("2d", { willReadFrequently: true })!;
    // By whole pixels, which keeps lettering sharp.
    const [left, top] = [Math.round(east * side), Math.round(south * side)];
    offsets.forEach(([dx, dy], i) => {
      if (pictures[i]) context.drawImage(pictures[i], dx * side - left, dy * side - top, side, side);
    });
    return canvas.transferToImageBitmap();
  };
}
