import { type Fineness, flattened, pathOf } from "./curves.ts";
import type { Edge, Hatch, Path, Vec } from "./model.ts";
import { boxOf, distance, plus, scaled } from "./space.ts";

export interface Ring {
  path: Path;
  /** As chords, with the first point again at the end. */
  flat: Vec[];
}

function reversed({ points, bulges }: Path): Path {
  const last = points.length - 1;
  return { points: points.toReversed(), bulges: points.map((_, i) => -(bulges?.[last - 1 - i] ?? 0)), closed: false };
}

/** Edges come in order, but some programs write one backwards. */
function joined(edges: Edge[], elevation: number, fineness: Fineness): Path {
  const paths = edges.map((edge) => pathOf(edge, fineness)).filter((path) => path.points.length > 1);
  const points: Vec[] = [];
  const bulges: number[] = [];
  const gap = (point: Vec, { points: to }: Path) => Math.min(distance(point, to[0]!), distance(point, to.at(-1)!));
  const meets = (a: Vec, b: Vec) => Math.hypot(a[0] - b[0], a[1] - b[1]) < fineness.tolerance * 1e-4;
  let end: Vec | undefined;
  for (let path of paths) {
    const [first, last] = [path.points[0]!, path.points.at(-1)!];
    const isBackwards = end
      ? distance(end, last) < distance(end, first)
      : paths[1] && gap(first, paths[1]) + fineness.tolerance < gap(last, paths[1]);
    if (isBackwards && !path.closed) path = reversed(path);
    for (const [i, point] of path.points.entries()) {
      if (points.length > 0 && meets(points.at(-1)!, point)) bulges.pop();
      else points.push([point[0], point[1], elevation]);
      bulges.push(path.closed || i < path.points.length - 1 ? (path.bulges?.[i] ?? 0) : 0);
    }
    end = path.points.at(-1);
  }
  if (points.length > 1 && meets(points[0]!, points.at(-1)!)) points.pop();
  return { points, bulges, closed: true };
}

function holds(ring: Vec[], [x, y]: Vec): boolean {
  let inside = false;
  for (let i = 1; i < ring.length; i++) {
    const [a, b] = [ring[i - 1]!, ring[i]!];
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside;
  }
  return inside;
}

/** Points just inside a ring, so that one that shares an edge with another is still judged rightly. */
function probesOf(ring: Vec[]): Vec[] {
  return [0, 1, 2].map((third) => {
    const at = Math.floor(((ring.length - 1) * third) / 3);
    const [a, b] = [ring[at]!, ring[at + 1]!];
    const [middle, aside]: Vec[] = [scaled(plus(a, b), 0.5), [a[1] - b[1], b[0] - a[0], 0]];
    const left = plus(middle!, aside!, 1e-4);
    return holds(ring, left) ? left : plus(middle!, aside!, -1e-4);
  });
}

/** The filled parts, each an outer ring and its holes. The file's flags are unreliable, so nesting decides. */
export function hatchParts({ loops, elevation, style }: Hatch, fineness: Fineness): Ring[][] {
  const rings = loops
    .map((edges) => joined(edges, elevation, fineness))
    .map((path) => ({ path, flat: flattened(path, fineness) }))
    .filter(({ flat }) => flat.length > 3);
  if (rings.length < 2) return rings.map((ring) => [ring]);

  fineness.budget.spend(rings.length ** 2 / 8);
  const nested = rings
    .map((ring) => {
      const box = boxOf(ring.flat);
      return { ring, box, size: (box[2] - box[0]) * (box[3] - box[1]), depth: 0, part: [ring] };
    })
    .sort((a, b) => b.size - a.size);
  for (const [at, inner] of nested.entries()) {
    const probes = probesOf(inner.ring.flat);
    const [x, y] = probes[0]!;
    for (let i = at - 1; i >= 0; i--) {
      const { box, ring, depth, part } = nested[i]!;
      if (x < box[0] || y < box[1] || x > box[2] || y > box[3]) continue;
      fineness.budget.spend(ring.flat.length);
      if (probes.filter((probe) => holds(ring.flat, probe)).length < 2) continue;
      inner.depth = depth + 1;
      if (inner.depth % 2 === 1 && style !== 2) part.push(inner.ring);
      break;
    }
  }
  return nested.filter(({ depth }) => (style === 0 ? depth % 2 === 0 : depth === 0)).map(({ part }) => part);
}
