import { CanvasTexture } from "three";
import type { Bounds } from "#core/survey/features.ts";
import type { Content } from "#src/state/contents.ts";
import { paintRaster } from "#src/ui/bulk/paint-raster.ts";
import type { Stage } from "./stage.ts";

/** A raster's extent in the scene's axes. */
export function boundsOfRaster(stage: Stage, { origin, pack }: Content): Bounds {
  const place = stage.placerOf(origin);
  const { outline } = pack!.manifest;
  const corners = outline
    .slice(1)
    .flatMap(([x, y], at) => [place([x, y, 0]), place([(x + outline[at]![0]) / 2, (y + outline[at]![1]) / 2, 0])]);
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)].map((values) =>
    values.filter(Number.isFinite),
  ) as [number[], number[]];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export const overlap = (a: Bounds, b: Bounds): boolean => a[0] < b[2] && a[2] > b[0] && a[1] < b[3] && a[3] > b[1];

/** Rasters painted one over another across a rectangle of the scene. Null where none reaches it. */
export async function textureOver(stage: Stage, rasters: Content[], [west, south, east, north]: Bounds, size: number) {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  let count = 0;
  for (const { layer, origin, pack } of rasters) {
    const place = stage.placerOf(origin);
    function pixelOf(spot: { north: number; east: number }): [number, number] {
      const { x, y } = place([spot.east, spot.north, 0]);
      return [(size * (x - west)) / (east - west), (size * (north - y)) / (north - south)];
    }
    if (pack?.is("raster")) count += await paintRaster({ context, box: [0, 0, size, size], pixelOf }, pack, layer);
  }
  return count > 0 ? Object.assign(new CanvasTexture(canvas), { anisotropy: 4 }) : null;
}
