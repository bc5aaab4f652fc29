import { type Part, signedArea, STRIDE } from "./geometry.ts";

interface Ring {
  vertices: number[];
  size: number;
  isClockwise: boolean;
  box: [number, number, number, number];
  holes: Ring[];
  isHole?: boolean;
}

/** Bounds the work on a record with very many rings. Past it, their directions alone tell which are holes. */
const MOST_STEPS = 200_000_000;

function ringOf(vertices: number[]): Ring {
  const box: Ring["box"] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < vertices.length; at += STRIDE) {
    for (const axis of [0, 1]) {
      box[axis] = Math.min(box[axis]!, vertices[at + axis]!);
      box[axis + 2] = Math.max(box[axis + 2]!, vertices[at + axis]!);
    }
  }
  const area = signedArea(vertices);
  return { vertices, size: Math.abs(area), isClockwise: area < 0, box, holes: [] };
}

/** Undefined for a spot on the ring itself. */
function holds(ring: number[], x: number, y: number): boolean | undefined {
  let isInside = false;
  for (let at = 0, before = ring.length - STRIDE; at < ring.length; before = at, at += STRIDE) {
    const [x1, y1, x2, y2] = [ring[before]! - x, ring[before + 1]! - y, ring[at]! - x, ring[at + 1]! - y];
    const cross = x1 * y2 - x2 * y1;
    if (cross === 0 && x1 * x2 <= 0 && y1 * y2 <= 0) return undefined;
    if (y1 > 0 !== y2 > 0 && cross > 0 === y2 > y1) isInside = !isInside;
  }
  return isInside;
}

/** Sorts rings into outlines, each followed by its holes, by what lies in what: many programs get their directions wrong. */
export function nestRings(all: number[][]): Part[] {
  if (all.length === 1) return [{ kind: "ring", vertices: all[0]! }];
  const rings = all.filter((vertices) => vertices.length > 0).map(ringOf);
  let steps = 0;
  function surrounds({ box, vertices: outer }: Ring, inner: Ring): boolean {
    if (box[0] > inner.box[0] || box[1] > inner.box[1] || box[2] < inner.box[2] || box[3] < inner.box[3]) return false;
    // A hole may touch its outline, so the first vertex that does not decides.
    for (let at = 0; at < inner.vertices.length && steps < MOST_STEPS; at += STRIDE) {
      steps += outer.length;
      const isInside = holds(outer, inner.vertices[at]!, inner.vertices[at + 1]!);
      if (isInside !== undefined) return isInside;
    }
    return false;
  }

  const bySize = rings.toSorted((a, b) => b.size - a.size);
  for (const [nth, ring] of bySize.entries()) {
    let around = nth - 1;
    while (around >= 0 && ++steps < MOST_STEPS && !surrounds(bySize[around]!, ring)) around--;
    if (steps >= MOST_STEPS)
      return rings.map(({ vertices, isClockwise }) => ({
        kind: isClockwise === rings[0]!.isClockwise ? "ring" : "hole",
        vertices,
      }));
    // What lies in a hole is an island.
    ring.isHole = around >= 0 && !bySize[around]!.isHole;
    if (ring.isHole) bySize[around]!.holes.push(ring);
  }
  const order = new Map(rings.map((ring, nth) => [ring, nth]));
  const holesOf = ({ holes }: Ring) =>
    holes.toSorted((a, b) => order.get(a)! - order.get(b)!).map(({ vertices }): Part => ({ kind: "hole", vertices }));
  return rings.flatMap((ring): Part[] =>
    ring.isHole ? [] : [{ kind: "ring", vertices: ring.vertices }, ...holesOf(ring)],
  );
}
