import { decodePoints } from "#core/survey/bulk/cloud.ts";
import { parseManifest } from "#core/survey/bulk/manifest.ts";
import { decodeHeights } from "#core/survey/bulk/raster.ts";

function shelf() {
  const pieces = new Map<number, Uint8Array>();
  let size = 0;
  return {
    add: async (bytes: Uint8Array) => {
      pieces.set(size, new Uint8Array(bytes));
      size += bytes.length;
      return [size - bytes.length, bytes.length];
    },
    read: async ([offset], into?: Uint8Array) => {
      into?.set(pieces.get(offset));
      return into ?? pieces.get(offset);
    },
  };
}

/** Checked, and then of whichever kind a test takes it for. */
export const stored = (bytes: Uint8Array) => JSON.parse(JSON.stringify(parseManifest(bytes)));

/** In memory, with pictures as bare pixels. The manifest has been through its stored form. */
export async function packed(pack) {
  const [{ add, read }, scratch] = [shelf(), shelf()];
  const made = await pack({ add, scratch, encodePicture: async (pixels) => pixels });
  return { manifest: stored(Buffer.from(JSON.stringify(made))), read };
}

/** East, north, height, red, green, blue, class and intensity, by north and then by east. */
export async function pointsOf({ manifest, read }) {
  const points: number[][] = [];
  for (const { span } of manifest.nodes) {
    const { east, north, height, colours, intensities } = decodePoints(manifest, await read(span));
    for (const [at, colour] of colours.entries())
      points.push([
        east[at],
        north[at],
        height[at],
        ...[0, 8, 16, 24].map((by) => (colour >>> by) & 255),
        intensities[at],
      ]);
  }
  return points.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

/** A height, or red, green, blue and alpha. */
export async function pixelOf({ manifest: { levels, tile, content }, read }, column: number, row: number, level = 0) {
  const { width, tiles } = levels[level];
  const span = tiles[Math.floor(row / tile) * Math.ceil(width / tile) + Math.floor(column / tile)];
  if (content !== "picture")
    return span ? decodeHeights(await read(span), tile)[(row % tile) * tile + (column % tile)] : NaN;
  const at = 4 * ((row % tile) * Math.min(tile, width - column + (column % tile)) + (column % tile));
  return span ? [...(await read(span)).subarray(at, at + 4)] : [0, 0, 0, 0];
}
