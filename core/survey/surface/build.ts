import { Refusal } from "#core/geodesy/refusal.ts";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Note } from "#core/survey/note.ts";
import { drape, runsOf } from "./drape.ts";
import type { Region } from "./region.ts";
import { keptFaces, levelerOf, type Tin } from "./tin.ts";
import { type Levelled, NO_POINTS, triangulate } from "./triangulate.ts";

export interface Shaping {
  breaklines?: Levelled[][];
  /** The surface is cut off exactly at these. */
  boundaries?: Region[];
  /** Where points were left out on purpose, so that a long edge there is a bridge and no gap in the survey. */
  bridged?: Region[];
  longestEdge?: number;
}

function trimmed(tin: Tin, longest: number, bridged: Region[]): Tin {
  const { north, east } = tin;
  // The points that are left ring an area at up to their own spacing, so a bridge need only keep near it.
  const isNear = (x: number, y: number) =>
    bridged.some(
      (region) => region.contains(x, y) || region.mayCross(x - longest, y - longest, x + longest, y + longest),
    );
  const isBridge = (a: number, b: number) =>
    [0, 0.25, 0.5, 0.75, 1].every((share) =>
      isNear(east[a]! + share * (east[b]! - east[a]!), north[a]! + share * (north[b]! - north[a]!)),
    );
  const isSound = (a: number, b: number) =>
    Math.hypot(east[a]! - east[b]!, north[a]! - north[b]!) <= longest || isBridge(a, b);
  return keptFaces(tin, (a, b, c) => isSound(a, b) && isSound(b, c) && isSound(c, a));
}

/** Only the faces that a boundary meets are divided, each within itself, so that no height changes. */
function cutOff(tin: Tin, boundaries: Region[]): Tin {
  const { north, east, height, faces } = tin;
  const isInside = (x: number, y: number) => boundaries.some((region) => region.contains(x, y));
  const keyOf = (own: Tin, vertex: number) => `${own.north[vertex]} ${own.east[vertex]}`;
  const [kept, crossed, numbers] = [[] as number[], [] as number[], new Map<string, number>()];
  const edges: Levelled[][] = [];
  for (let at = 0; at < faces.length; at += 3) {
    const [a, b, c] = [faces[at]!, faces[at + 1]!, faces[at + 2]!];
    const [minX, minY] = [Math.min(east[a]!, east[b]!, east[c]!), Math.min(north[a]!, north[b]!, north[c]!)];
    const [maxX, maxY] = [Math.max(east[a]!, east[b]!, east[c]!), Math.max(north[a]!, north[b]!, north[c]!)];
    if (boundaries.some((region) => region.mayCross(minX, minY, maxX, maxY))) {
      crossed.push(a, b, c);
      for (const vertex of [a, b, c]) numbers.set(keyOf(tin, vertex), vertex);
      edges.push(
        [a, b, c, a].map((vertex) => ({ north: north[vertex]!, east: east[vertex]!, height: height[vertex]! })),
      );
    } else if (isInside(east[a]!, north[a]!)) kept.push(a, b, c);
  }
  if (crossed.length === 0) return keptFaces({ ...tin, faces: Uint32Array.from(kept) }, () => true);

  const rim = { ...tin, faces: Uint32Array.from(crossed) };
  const cuts = boundaries.flatMap(({ rings }) => rings.flatMap((ring) => runsOf(drape(rim, ring))));
  const [{ tin: finer }, levelAt] = [triangulate(NO_POINTS, [...edges, ...cuts]), levelerOf(rim, 1e-6)];
  for (let at = 0; at < finer.faces.length; at += 3) {
    const corners = [...finer.faces.subarray(at, at + 3)];
    const middleOf = (column: Float64Array) => corners.reduce((sum, corner) => sum + column[corner]!, 0) / 3;
    const middle = { north: middleOf(finer.north), east: middleOf(finer.east) };
    if (isInside(middle.east, middle.north) && !Number.isNaN(levelAt(middle)))
      kept.push(...corners.map((corner) => numbers.get(keyOf(finer, corner)) ?? north.length + corner));
  }
  function columnOf(axis: keyof Columns): Float64Array {
    const column = new Float64Array(north.length + finer.north.length);
    column.set(tin[axis]);
    column.set(finer[axis], north.length);
    return column;
  }
  const all = { north: columnOf("north"), east: columnOf("east"), height: columnOf("height") };
  return keptFaces({ ...all, faces: Uint32Array.from(kept) }, () => true);
}

export function shaped(whole: Tin, { boundaries = [], bridged = [], longestEdge }: Omit<Shaping, "breaklines">): Tin {
  const tin = longestEdge ? trimmed(whole, longestEdge, bridged) : whole;
  if (tin.faces.length === 0) throw new Refusal("terrain.allTrimmed", { longest: longestEdge! });
  const bounded = boundaries.length > 0 ? cutOff(tin, boundaries) : tin;
  if (bounded.faces.length === 0) throw new Refusal("terrain.boundaryMisses");
  return bounded;
}

export function buildTin(points: Columns, shaping: Shaping): { tin: Tin; notes: Note[] } {
  const { tin, notes } = triangulate(points, shaping.breaklines);
  return { tin: shaped(tin, shaping), notes };
}
