import type { Bounds } from "#core/survey/features.ts";

/** Pixels: x and y in turn. */
export type Path = number[];

function liesWithin(path: Path, [left, top, right, bottom]: Bounds): boolean {
  for (let i = 0; i < path.length; i += 2)
    if (path[i]! < left || path[i]! > right || path[i + 1]! < top || path[i + 1]! > bottom) return false;
  return true;
}

/** The stretches of a line within a box (Liang and Barsky), each with how far along the line it starts. */
export function clipLine(path: Path, box: Bounds): { path: Path; from: number }[] {
  if (liesWithin(path, box)) return [{ path, from: 0 }];
  const pieces: { path: Path; from: number }[] = [];
  let [along, open] = [0, false];
  for (let i = 0; i + 3 < path.length; i += 2) {
    let [enter, leave] = [0, 1];
    for (let axis = 0; axis < 2; axis++) {
      const [start, run] = [path[i + axis]!, path[i + 2 + axis]! - path[i + axis]!];
      const [first, second] = [(box[axis]! - start) / run, (box[axis + 2]! - start) / run];
      if (run !== 0)
        [enter, leave] = [Math.max(enter, Math.min(first, second)), Math.min(leave, Math.max(first, second))];
      else if (start < box[axis]! || start > box[axis + 2]!) leave = -1;
    }
    const [x, y, dx, dy] = [path[i]!, path[i + 1]!, path[i + 2]! - path[i]!, path[i + 3]! - path[i + 1]!];
    const length = Math.sqrt(dx * dx + dy * dy);
    if (enter <= leave) {
      if (!open) pieces.push({ path: [x + dx * enter, y + dy * enter], from: along + length * enter });
      pieces.at(-1)!.path.push(x + dx * leave, y + dy * leave);
    }
    open = enter <= leave && leave === 1;
    along += length;
  }
  return pieces;
}

/** The part of a ring within a box (Sutherland and Hodgman). */
export function clipRing(ring: Path, box: Bounds): Path {
  if (liesWithin(ring, box)) return ring;
  return box.reduce((path: Path, limit, side) => {
    const [axis, sign] = [side % 2, side < 2 ? 1 : -1];
    const kept: Path = [];
    for (let at = 0, before = path.length - 2; at < path.length; before = at, at += 2) {
      const [was, is] = [(path[before + axis]! - limit) * sign, (path[at + axis]! - limit) * sign];
      if (was < 0 !== is < 0) {
        const part = was / (was - is);
        for (let k = 0; k < 2; k++) kept.push(path[before + k]! + (path[at + k]! - path[before + k]!) * part);
      }
      if (is >= 0) kept.push(path[at]!, path[at + 1]!);
    }
    return kept;
  }, ring);
}

/** Where rings cross a level line, from left to right. Between the first and second lies the inside, and so on. */
export function crossings(rings: Path[], y: number): number[] {
  const found: number[] = [];
  for (const ring of rings) {
    for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
      const [was, is] = [ring[before + 1]! - y, ring[at + 1]! - y];
      if (was < 0 !== is < 0) found.push(ring[before]! + ((ring[at]! - ring[before]!) * was) / (was - is));
    }
  }
  return found.sort((a, b) => a - b);
}

export function distanceFromOrigin(paths: Path[]): number {
  let least = Infinity;
  for (const path of paths) {
    for (let i = 0; i + 3 < path.length; i += 2) {
      const [x, y, dx, dy] = [path[i]!, path[i + 1]!, path[i + 2]! - path[i]!, path[i + 3]! - path[i + 1]!];
      const part = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
      least = Math.min(least, Math.hypot(x + dx * part, y + dy * part));
    }
  }
  return least;
}
