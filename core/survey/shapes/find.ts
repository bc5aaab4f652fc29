import { clipLine, clipRing, crossings, distanceFromOrigin, type Path } from "./clip.ts";
import type { Screen } from "./screen.ts";
import { AREA, type ShapeIndex, TEXT } from "./shape-index.ts";
import { traceRow } from "./trace.ts";

/** What a pointer finds. Any line or text within reach comes before any area that merely lies under it. */
export interface Hit {
  row: number;
  /** Pixels to a line, an outline or a text; infinite inside an area. */
  distance: number;
  /** Of an area's box. The smaller wins, so that a parcel can be picked within its district. */
  size: number;
}

export const isBetter = (hit: Hit, than: Hit | null): boolean =>
  !than || hit.distance < than.distance || (hit.distance === than.distance && hit.size <= than.size);

/** With more under the pointer they cannot be told apart, and the topmost are enough. */
const MOST_TRIED = 2000;

const holdsOrigin = (rings: Path[]) => crossings(rings, 0).filter((x) => x < 0).length % 2 === 1;

/** The screen's origin is the pointer, and its box the reach. */
export function shapeAt(index: ShapeIndex, screen: Screen, mayPick: (row: number) => boolean): Hit | null {
  const { boxes, table } = index;
  const reach = screen.box[2];
  let best: Hit | null = null;
  for (const row of index.within(screen.planeBounds()).filter(mayPick).slice(-MOST_TRIED)) {
    const paths = traceRow(index, row, screen);
    const shape = table.shapes[row];
    const inside = (shape === AREA || shape === TEXT) && holdsOrigin(paths);
    const distance = shape === TEXT ? (inside ? reach / 2 : Infinity) : distanceFromOrigin(paths);
    if (distance > reach && !inside) continue;
    const size = (boxes[row * 4 + 2]! - boxes[row * 4]!) * (boxes[row * 4 + 3]! - boxes[row * 4 + 1]!);
    const hit = distance > reach ? { row, distance: Infinity, size } : { row, distance, size: 0 };
    if (isBetter(hit, best)) best = hit;
  }
  return best;
}

/** Those with a line, an outline or letters in the screen's box. An area that only lies around it is not among them. */
export function shapesInBox(index: ShapeIndex, screen: Screen, mayPick: (row: number) => boolean): Uint32Array {
  const [left, top, right, bottom] = screen.box;
  return index.within(screen.planeBounds()).filter((row) => {
    if (!mayPick(row)) return false;
    const { east, north } = index.spot(index.table.vertexStarts[row]!);
    const [x, y] = [screen.x(east, north), screen.y(east, north)];
    if (x >= left && x <= right && y >= top && y <= bottom) return true;
    return traceRow(index, row, screen).some((path) => clipLine(path, screen.box).length > 0);
  });
}

export interface LabelPlace {
  x: number;
  y: number;
  /** Clockwise, in degrees, and never upside down. */
  turn: number;
  /** The pixels that there are for it. */
  room: number;
}

function placeAlong(paths: Path[]): LabelPlace | null {
  const stepOf = (path: Path, i: number) => Math.hypot(path[i + 2]! - path[i]!, path[i + 3]! - path[i + 1]!);
  let [path, room]: [Path, number] = [[], 0];
  for (const each of paths) {
    let length = 0;
    for (let i = 0; i + 3 < each.length; i += 2) length += stepOf(each, i);
    if (length > room) [path, room] = [each, length];
  }
  if (room === 0) return null;
  let [i, left] = [0, room / 2];
  for (; left > stepOf(path, i); i += 2) left -= stepOf(path, i);
  const [dx, dy, part] = [path[i + 2]! - path[i]!, path[i + 3]! - path[i + 1]!, left / stepOf(path, i)];
  return { x: path[i]! + dx * part, y: path[i + 1]! + dy * part, turn: (Math.atan(dy / dx) * 180) / Math.PI, room };
}

/** The middle of the widest stretch inside, which a centroid need not be. */
function placeInside(rings: Path[]): LabelPlace | null {
  let [top, bottom] = [Infinity, -Infinity];
  for (const ring of rings)
    for (let i = 1; i < ring.length; i += 2) [top, bottom] = [Math.min(top, ring[i]!), Math.max(bottom, ring[i]!)];
  let best: LabelPlace | null = null;
  for (const part of [0.5, 0.3, 0.7]) {
    const y = top + (bottom - top) * part;
    const xs = crossings(rings, y);
    for (let i = 0; i + 1 < xs.length; i += 2) {
      const room = xs[i + 1]! - xs[i]!;
      if (room > (best?.room ?? 0) * 1.5) best = { x: xs[i]! + room / 2, y, turn: 0, room };
    }
  }
  return best;
}

/** Within the part of a line or an area that is in the screen's box. */
export function labelPlaceOf(index: ShapeIndex, row: number, screen: Screen): LabelPlace | null {
  const paths = traceRow(index, row, screen);
  return index.table.shapes[row] === AREA
    ? placeInside(paths.map((ring) => clipRing(ring, screen.box)))
    : placeAlong(paths.flatMap((path) => clipLine(path, screen.box).map((piece) => piece.path)));
}
