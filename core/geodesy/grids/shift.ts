import { type Cursor, RADIANS_PER_ARC_SECOND } from "#core/geodesy/helmert.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { interpolate, type ShiftGrid } from "./grid.ts";

/** Moves a longitude (x) and latitude (y), in radians, the way that the file leads. False outside the grid. */
export function shiftForward({ patches }: ShiftGrid, point: Cursor): boolean {
  const longitude = point.x / RADIANS_PER_DEGREE;
  const latitude = point.y / RADIANS_PER_DEGREE;
  for (const patch of patches) {
    const east = interpolate(patch, patch.east, longitude, latitude);
    if (Number.isNaN(east)) continue;
    point.x += east * RADIANS_PER_ARC_SECOND;
    point.y += interpolate(patch, patch.north, longitude, latitude) * RADIANS_PER_ARC_SECOND;
    return !Number.isNaN(point.y);
  }
  return false;
}

/** Radians: some micrometres. */
const CLOSE_ENOUGH = 1e-12;

/** Finds the point that `forward` takes to this one, by aiming off by the miss. `forward` must move points little. */
export function shiftBack(forward: (point: Cursor) => boolean, point: Cursor): boolean {
  const { x, y } = point;
  const tried = { x, y };
  for (let attempt = 0; attempt < 8; attempt++) {
    tried.x = point.x;
    tried.y = point.y;
    if (!forward(tried)) return false;
    const missX = tried.x - x - 2 * Math.PI * Math.round((tried.x - x) / (2 * Math.PI));
    point.x -= missX;
    point.y -= tried.y - y;
    if (Math.abs(missX) + Math.abs(tried.y - y) < CLOSE_ENOUGH) break;
  }
  return true;
}
