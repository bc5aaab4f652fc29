import { Refusal } from "#core/geodesy/refusal.ts";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Note } from "#core/survey/note.ts";
import { drape, runsOf } from "./drape.ts";
import type { Region } from "./region.ts";
import { keptFaces, levelerOf, type Tin } from "./tin.ts";
import { type Levelled, triangulate } from "./triangulate.ts";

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
  const isBridge = (a: number, b: number) =>
    bridged.some((region) => region.contains((east[a]! + east[b]!) / 2, (north[a]! + north[b]!) / 2));
  const isSound = (a: number, b: number) =>
    Math.hypot(east[a]! - east[b]!, north[a]! - north[b]!) <= longest || isBridge(a, b);
  return keptFaces(tin, (a, b, c) => isSound(a, b) && isSound(b, c) && isSound(c, a));
}

/** The boundaries take their heights from the surface and become its edges. */
function cutOff(tin: Tin, boundaries: Region[], breaklines: Levelled[][]): Tin {
  const edges = boundaries.flatMap(({ rings }) => rings.flatMap((ring) => runsOf(drape(tin, ring))));
  const { tin: finer } = triangulate(tin, [...breaklines, ...edges]);
  const levelAt = levelerOf(tin, 1e-6);
  return keptFaces(finer, (a, b, c) => {
    const [north, east] = [finer.north, finer.east].map((column) => (column[a]! + column[b]! + column[c]!) / 3) as [
      number,
      number,
    ];
    return boundaries.some((region) => region.contains(east, north)) && !Number.isNaN(levelAt({ north, east }));
  });
}

export function buildTin(
  points: Columns,
  { breaklines = [], boundaries = [], bridged = [], longestEdge }: Shaping,
): { tin: Tin; notes: Note[] } {
  const { tin: whole, notes } = triangulate(points, breaklines);
  const tin = longestEdge ? trimmed(whole, longestEdge, bridged) : whole;
  if (tin.faces.length === 0) throw new Refusal("terrain.allTrimmed", { longest: longestEdge! });
  const bounded = boundaries.length > 0 ? cutOff(tin, boundaries, breaklines) : tin;
  if (bounded.faces.length === 0) throw new Refusal("terrain.boundaryMisses");
  return { tin: bounded, notes };
}
