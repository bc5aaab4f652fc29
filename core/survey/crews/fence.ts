import { wrapDegrees } from "#core/geodesy/projection.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { mercatorOf } from "#core/survey/shapes/screen.ts";
import { METRES_PER_DEGREE, type Place } from "./position.ts";

/** Its corners in WGS 84, with the first not repeated. Its sides are straight on the map. */
export type Fence = [longitude: number, latitude: number][];

type Pair = [x: number, y: number];

/** On Mercator's plane, about a place, and in metres there. */
function cornersAbout(fence: Fence, { longitude, latitude }: Place): Pair[] {
  const [metres, level] = [METRES_PER_DEGREE * Math.cos(latitude * RADIANS_PER_DEGREE), mercatorOf(latitude)];
  // From the first corner, so that a fence stays whole across the antimeridian and when seen from the far side.
  const first = fence[0]![0];
  const shift = wrapDegrees(first - longitude);
  return fence.map(([east, north]) => [
    (shift + wrapDegrees(east - first)) * metres,
    (mercatorOf(north) - level) * metres,
  ]);
}

/** Metres to the nearest side: positive inside, and negative outside. */
export function depthIn(fence: Fence, place: Place): number {
  const corners = cornersAbout(fence, place);
  let [nearest, isInside] = [Infinity, false];
  for (const [at, [x, y]] of corners.entries()) {
    const [fromX, fromY] = corners.at(at - 1)!;
    const [dx, dy] = [x - fromX, y - fromY];
    const along = Math.max(0, Math.min(1, -(fromX * dx + fromY * dy) / (dx * dx + dy * dy) || 0));
    nearest = Math.min(nearest, Math.hypot(fromX + along * dx, fromY + along * dy));
    if (y > 0 !== fromY > 0 && fromX - (fromY * dx) / dy > 0) isInside = !isInside;
  }
  return isInside ? nearest : -nearest;
}

const turn = (a: Pair, b: Pair, c: Pair) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** False for one that crosses itself, or encloses less than a square metre. */
export function isSoundFence(fence: Fence): boolean {
  const corners = cornersAbout(fence, { longitude: fence[0]![0], latitude: fence[0]![1] });
  const sides = corners.map((to, at): [Pair, Pair] => [corners.at(at - 1)!, to]);
  const parts = ([a, b]: [Pair, Pair], [c, d]: [Pair, Pair]) => turn(a, b, c) * turn(a, b, d) < 0;
  const area = sides.reduce((sum, [from, to]) => sum + turn([0, 0], from, to), 0) / 2;
  return (
    Math.abs(area) >= 1 &&
    !sides.some((one, at) => sides.slice(0, at).some((other) => parts(one, other) && parts(other, one)))
  );
}
