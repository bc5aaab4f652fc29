import type { Position } from "#core/geodesy/transform.ts";

/** Of a roof or a wall, in the plane that fits its corners, by Newell's method. Null unless three or more all have heights. */
export function slopedAreaOf(corners: Position[]): number | null {
  const [first] = corners;
  if (corners.length < 3 || corners.some(({ height }) => height === null)) return null;
  const offsets = corners.map(({ east, north, height }) => [
    east - first!.east,
    north - first!.north,
    height! - first!.height!,
  ]);
  const normal = [0, 1, 2].map((axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return offsets.slice(1).reduce((sum, to, at) => sum + offsets[at]![u]! * to[v]! - offsets[at]![v]! * to[u]!, 0);
  });
  return Math.hypot(...normal) / 2;
}
