import Constrainautor from "#constrainautor";
import Delaunator from "delaunator";
import Flatbush from "flatbush";
import KDBush from "kdbush";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Note } from "#core/survey/note.ts";
import { keptFaces, type Tin } from "./tin.ts";

export interface Levelled extends Spot {
  height: number;
}

export const NO_POINTS = { north: new Float64Array(), east: new Float64Array(), height: new Float64Array() };

/** Points this near are one, and a point this near a breakline lies on it. */
const SAME = 1e-5;
/** Two heights at one place that differ by less are rounding. */
const SAME_HEIGHT = 0.005;

type Segment = [Levelled, Levelled];

/** Where breaklines cross, both get a vertex, at the first one's height. */
function crossingsOf(segments: Segment[], disagree: (spot: Spot, by: number) => void): Levelled[] {
  if (segments.length < 2) return [];
  const boxOf = ([a, b]: Segment) =>
    [
      Math.min(a.east, b.east),
      Math.min(a.north, b.north),
      Math.max(a.east, b.east),
      Math.max(a.north, b.north),
    ] as const;
  const index = new Flatbush(segments.length);
  for (const segment of segments) index.add(...boxOf(segment));
  index.finish();
  return segments.flatMap(([a, b], nth) =>
    index.search(...boxOf([a, b])).flatMap((other) => {
      if (other <= nth) return [];
      const [c, d] = segments[other]!;
      const [x, y, u, v] = [b.east - a.east, b.north - a.north, d.east - c.east, d.north - c.north];
      const own = ((c.east - a.east) * v - (c.north - a.north) * u) / (x * v - y * u);
      const theirs = ((c.east - a.east) * y - (c.north - a.north) * x) / (x * v - y * u);
      const isWithin = (share: number, length: number) => Math.min(share, 1 - share) * length > SAME;
      if (!isWithin(own, Math.hypot(x, y)) || !isWithin(theirs, Math.hypot(u, v))) return [];
      const crossing = {
        east: a.east + own * x,
        north: a.north + own * y,
        height: a.height + own * (b.height - a.height),
      };
      disagree(crossing, crossing.height - c.height - theirs * (d.height - c.height));
      return crossing;
    }),
  );
}

/** The vertices on a segment, in order from its start. */
function chainOf([a, b]: Segment, index: KDBush, { north, east }: Columns, isUsed: Uint8Array): number[] {
  const [x, y] = [b.east - a.east, b.north - a.north];
  const reach = 2 * SAME;
  const near = index.range(
    Math.min(a.east, b.east) - reach,
    Math.min(a.north, b.north) - reach,
    Math.max(a.east, b.east) + reach,
    Math.max(a.north, b.north) + reach,
  );
  const alongOf = (at: number) => (east[at]! - a.east) * x + (north[at]! - a.north) * y;
  return near
    .filter(
      (at) => isUsed[at] && Math.abs((east[at]! - a.east) * y - (north[at]! - a.north) * x) <= reach * Math.hypot(x, y),
    )
    .sort((one, other) => alongOf(one) - alongOf(other));
}

function joined(first: Levelled[], rest: Columns): Columns {
  const columnOf = (axis: keyof Columns) => {
    const column = new Float64Array(first.length + rest[axis].length);
    for (const [at, vertex] of first.entries()) column[at] = vertex[axis];
    column.set(rest[axis], first.length);
    return column;
  };
  return { north: columnOf("north"), east: columnOf("east"), height: columnOf("height") };
}

/** The Delaunay triangulation that keeps every breakline as edges. Of points at one place, a breakline's wins, then the first. */
export function triangulate(points: Columns, breaklines: Levelled[][] = []): { tin: Tin; notes: Note[] } {
  const clashes = { number: 0, size: 0, north: 0, east: 0 };
  function disagree({ north, east }: Spot, by: number) {
    if (Math.abs(by) <= SAME_HEIGHT) return;
    clashes.number++;
    if (Math.abs(by) > clashes.size) Object.assign(clashes, { size: Math.abs(by), north, east });
  }
  const segments = breaklines.flatMap((line) => line.slice(1).map((to, at): Segment => [line[at]!, to]));
  const all = joined([...breaklines.flat(), ...crossingsOf(segments, disagree)], points);
  const { north, east, height } = all;
  const index = new KDBush(north.length);
  for (let at = 0; at < north.length; at++) index.add(east[at]!, north[at]!);
  index.finish();

  // From here on vertices are numbered among those that are used, and counted from the first, so that no digit is lost.
  const [isUsed, numbers, used] = [new Uint8Array(north.length).fill(1), new Uint32Array(north.length), [] as number[]];
  for (let at = 0; at < north.length; at++) {
    if (!isUsed[at]) continue;
    numbers[at] = used.push(at) - 1;
    for (const twin of index.within(east[at]!, north[at]!, SAME)) {
      if (twin <= at || !isUsed[twin]) continue;
      isUsed[twin] = 0;
      disagree({ north: north[at]!, east: east[at]! }, height[twin]! - height[at]!);
    }
  }
  const plan = new Float64Array(2 * used.length);
  for (const [nth, at] of used.entries())
    [plan[2 * nth], plan[2 * nth + 1]] = [east[at]! - east[0]!, north[at]! - north[0]!];
  const mesh = used.length >= 3 ? new Delaunator(plan) : undefined;
  if (!mesh?.triangles.length) throw new Refusal("terrain.tooFewPoints");

  let unkept = 0;
  const constrainer = segments.length > 0 ? new Constrainautor(mesh) : undefined;
  for (const chain of segments.map((segment) => chainOf(segment, index, all, isUsed))) {
    for (let nth = 1; nth < chain.length; nth++) {
      try {
        constrainer!.constrainOne(numbers[chain[nth - 1]!]!, numbers[chain[nth]!]!);
      } catch {
        unkept++;
      }
    }
  }
  const params = {
    number: clashes.number,
    size: clashes.size.toFixed(3),
    north: clashes.north.toFixed(3),
    east: clashes.east.toFixed(3),
  };
  const notes: Note[] = [];
  if (clashes.number > 0) notes.push({ code: "terrain.heightsClash", level: "warning", params });
  if (unkept > 0) notes.push({ code: "terrain.breaklinesUnkept", level: "warning", params: { number: unkept } });
  // Delaunator's faces run clockwise, and LandXML's and a GPU's the other way.
  const faces = mesh.triangles.map((corner) => used[corner]!).reverse();
  return { tin: keptFaces({ ...all, faces }, () => true), notes };
}
