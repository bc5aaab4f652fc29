import { JOINS } from "#core/survey/features.ts";

/** A `hole` belongs to the `ring` before it. A `point` may have several vertices. */
export interface Part {
  kind: "point" | "line" | "ring" | "hole";
  /** `STRIDE` numbers for each: east, north, height or NaN, and 0 or `ARC_MIDDLE`. */
  vertices: number[];
  /** The file gives these only by a centre, a box or a rotation. */
  isComputed?: boolean;
}

export const STRIDE = 4;
export const ARC_MIDDLE = JOINS.indexOf("arcMiddle");

export function endsWhereItStarts(vertices: number[]): boolean {
  return vertices[0] === vertices[vertices.length - STRIDE] && vertices[1] === vertices[vertices.length - STRIDE + 1];
}

/** Positive for a ring that runs anticlockwise. It works from the first vertex, so that long coordinates lose no digits. */
export function signedArea(ring: number[]): number {
  const [x, y] = [ring[0]!, ring[1]!];
  let sum = 0;
  for (let at = STRIDE; at + STRIDE < ring.length; at += STRIDE)
    sum += (ring[at]! - x) * (ring[at + STRIDE + 1]! - y) - (ring[at + STRIDE]! - x) * (ring[at + 1]! - y);
  return sum / 2;
}

/** A string of arcs as SQL/MM has it, where every second vertex is a middle. A circle in three vertices becomes two halves. */
export function asArcs(vertices: number[]): number[] {
  if (vertices.length === 3 * STRIDE && endsWhereItStarts(vertices)) {
    const [x, y, z, , farX, farY, farZ] = vertices as [number, number, number, number, number, number, number];
    const [dx, dy] = [(farX - x) / 2, (farY - y) / 2];
    const side = (sign: number) => [x + dx + sign * dy, y + dy - sign * dx, (z + farZ) / 2, ARC_MIDDLE];
    return [x, y, z, 0, ...side(1), farX, farY, farZ, 0, ...side(-1), x, y, z, 0];
  }
  for (let at = STRIDE; at + STRIDE < vertices.length; at += 2 * STRIDE) vertices[at + 3] = ARC_MIDDLE;
  return vertices;
}

/** The pieces of a compound curve, each of which repeats the end of the one before. */
export function joinCurves(pieces: number[][]): number[] {
  const joined: number[] = [];
  for (const piece of pieces) {
    const repeats = joined.at(-STRIDE) === piece[0] && joined.at(1 - STRIDE) === piece[1];
    for (let at = repeats ? STRIDE : 0; at < piece.length; at++) joined.push(piece[at]!);
  }
  return joined;
}

export const polygonOf = (rings: number[][]): Part[] =>
  rings.map((vertices, nth) => ({ kind: nth === 0 ? "ring" : "hole", vertices }));
