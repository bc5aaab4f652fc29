import type { Spot } from "#core/survey/arcs.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Sheet } from "#src/ui/bulk/paint-raster.ts";

/**
 * Over one view a projection is as good as straight, and that spares converting every point. `centre` is the sheet's and
 * `bounds` the data's, both in the data's own numbers. Pixels count from the corner of the sheet's box.
 */
export function straightOver({ box, pixelOf }: Sheet, centre: Spot, [west, south, east, north]: Bounds) {
  const near = {
    east: Math.min(Math.max(centre.east || 0, west), east),
    north: Math.min(Math.max(centre.north || 0, south), north),
  };
  const step = Math.max(east - west, north - south, 1e-3) / 10_000;
  const [x, y] = pixelOf(near);
  const rateOf = (spot: Spot) =>
    pixelOf(spot).map((value, axis) => (value - (axis ? y : x)) / step) as [number, number];
  const [[a, c], [b, d]] = [rateOf({ ...near, east: near.east + step }), rateOf({ ...near, north: near.north + step })];
  return {
    width: Math.ceil(box[2] - box[0]),
    height: Math.ceil(box[3] - box[1]),
    xOf: (e: number, n: number) => x - box[0] + a * (e - near.east) + b * (n - near.north),
    yOf: (e: number, n: number) => y - box[1] + c * (e - near.east) + d * (n - near.north),
    pixelsPerNorth: Math.hypot(b, d),
  };
}

export async function layOver({ context, box }: Sheet, image: ImageData, opacity = 1): Promise<void> {
  const picture = await createImageBitmap(image);
  context.save();
  context.globalAlpha = opacity;
  context.drawImage(picture, box[0], box[1]);
  context.restore();
  picture.close();
}
