import { lookAt } from "#core/survey/feature-table.ts";
import type { Look } from "#core/survey/look.ts";
import type { ShapeIndex } from "#core/survey/shapes/shape-index.ts";
import type { Easel } from "./Painted.tsx";

const MOST_CELLS_ACROSS = 48;
const bitmaps = new WeakMap<Look, ImageBitmap | null>();

/** A picture that the browser cannot read is left out. */
async function decode(look: Look, address: string): Promise<void> {
  try {
    const text = atob(address.slice(address.indexOf(",") + 1));
    const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    bitmaps.set(look, await createImageBitmap(new Blob([bytes])));
  } catch {
    bitmaps.set(look, null);
  }
}

/** Stretches a picture over an area's four corners, in as many cells as keep it within half a pixel. */
export function* paintImage({ context, screen }: Easel, index: ShapeIndex, row: number, address: string) {
  const { table } = index;
  const [look, first] = [lookAt(table, row), table.vertexStarts[row]!];
  if (!bitmaps.has(look)) yield decode(look, address);
  const bitmap = bitmaps.get(look);
  if (!bitmap || table.vertexStarts[row + 1]! < first + 4) return;

  /** `u` runs across the picture and `v` down it. */
  function pixelAt(u: number, v: number): [number, number] {
    const weights = [(1 - u) * v, u * v, u * (1 - v), (1 - u) * (1 - v)];
    const blend = (values: Float64Array) => weights.reduce((sum, weight, i) => sum + weight * values[first + i]!, 0);
    const own = { north: blend(table.north), east: blend(table.east) };
    const { east, north } = index.onPlane(own, blend(index.east)) ?? { east: NaN, north: NaN };
    return [screen.x(east, north), screen.y(east, north)];
  }
  const [middle, start, end] = [pixelAt(0.5, 0.5), pixelAt(1, 0), pixelAt(0, 1)];
  const bend = Math.hypot(middle[0] - (start[0] + end[0]) / 2, middle[1] - (start[1] + end[1]) / 2);
  const cells = Math.min(Math.ceil(Math.sqrt(bend * 8)) || 1, MOST_CELLS_ACROSS);
  const [width, height] = [bitmap.width / cells, bitmap.height / cells];

  for (let down = 0; down < cells; down++) {
    for (let across = 0; across < cells; across++) {
      const [x, y] = pixelAt(across / cells, down / cells);
      const [rightX, rightY] = pixelAt((across + 1) / cells, down / cells);
      const [belowX, belowY] = pixelAt(across / cells, (down + 1) / cells);
      // Cells overlap by a pixel, or the ground would show between them.
      const [u, v] = [1 + 1 / Math.hypot(rightX - x, rightY - y), 1 + 1 / Math.hypot(belowX - x, belowY - y)];
      context.save();
      context.transform(rightX - x, rightY - y, belowX - x, belowY - y, x, y);
      context.drawImage(bitmap, across * width, down * height, width * u, height * v, 0, 0, u, v);
      context.restore();
    }
    yield;
  }
}
