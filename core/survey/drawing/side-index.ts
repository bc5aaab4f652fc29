import type { Spot } from "#core/survey/arcs.ts";
import { type FeatureTable, JOINS, SHAPES, type Vertex } from "#core/survey/features.ts";
import { boxOf } from "./crossings.ts";
import { planeAt, type Side, sideOf } from "./sides.ts";
import type { Space } from "./space.ts";

const [POINT, TEXT] = [SHAPES.indexOf("point"), SHAPES.indexOf("text")];
const [NEW_PART, NEW_HOLE, ARC_MIDDLE] = (["newPart", "newHole", "arcMiddle"] as const).map((j) => JOINS.indexOf(j));
/** Vertices under one box. A flat list of boxes is scanned in a millisecond, and is rebuilt sooner than a tree. */
const RUN = 32;
const WIDTH = 7;

export function storedVertex({ north, east, height, decimals }: FeatureTable, at: number): Vertex {
  return {
    north: north[at]!,
    east: east[at]!,
    height: Number.isNaN(height[at]) ? null : height[at]!,
    decimals: [decimals[at * 3]!, decimals[at * 3 + 1]!, decimals[at * 3 + 2]!],
  };
}

/** The side that leaves a vertex, if one does. An arc's plane is that of its middle, as when it is drawn. */
function sideFrom(table: FeatureTable, space: Space, at: number, end: number): Side | null {
  const { joins } = table;
  const next = joins[at + 1];
  if (at + 1 >= end || joins[at] === ARC_MIDDLE || next === NEW_PART || next === NEW_HOLE) return null;
  const [from, second] = [storedVertex(table, at), storedVertex(table, at + 1)];
  const plane = planeAt(space, second);
  return next === ARC_MIDDLE && at + 2 < end
    ? sideOf(plane, from, second, storedVertex(table, at + 2))
    : sideOf(plane, from, null, second);
}

/** For each run: west, south, east, north, its row, and the vertices from and up to which its sides start. */
function runsOf(table: FeatureTable, space: Space): Float64Array {
  const { count, shapes, vertexStarts, north, east, joins } = table;
  const runs: number[] = [];
  for (let row = 0; row < count && north.length > count; row++) {
    if (shapes[row] === POINT || shapes[row] === TEXT) continue;
    const end = vertexStarts[row + 1]!;
    for (let first = vertexStarts[row]!; first < end - 1; first += RUN) {
      const last = Math.min(first + RUN, end - 1);
      let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
      const hold = (e: number, n: number) => {
        left = Math.min(left, e);
        right = Math.max(right, e);
        bottom = Math.min(bottom, n);
        top = Math.max(top, n);
      };
      for (let at = first; at <= last; at++) {
        hold(east[at]!, north[at]!);
        const curve = at < last && joins[at + 1] === ARC_MIDDLE && sideFrom(table, space, at, end);
        if (!curve) continue;
        const box = boxOf(curve);
        hold(box[0] / curve.plane.stretch, box[1]);
        hold(box[2] / curve.plane.stretch, box[3]);
      }
      runs.push(left, bottom, right, top, row, first, last);
    }
  }
  return Float64Array.from(runs);
}

const indexes = new WeakMap<FeatureTable, Float64Array>();

/** The sides that may pass within `reach` (northward, in the layer's numbers) of a position. */
export function* sidesNear(table: FeatureTable, space: Space, position: Spot, reach: number) {
  if (!indexes.has(table)) indexes.set(table, runsOf(table, space));
  const runs = indexes.get(table)!;
  const across = reach / planeAt(space, position).stretch;
  const [west, east] = [position.east - across, position.east + across];
  const [south, north] = [position.north - reach, position.north + reach];
  for (let i = 0; i < runs.length; i += WIDTH) {
    if (runs[i]! > east || runs[i + 1]! > north || runs[i + 2]! < west || runs[i + 3]! < south) continue;
    const row = runs[i + 4]!;
    for (let at = runs[i + 5]!; at < runs[i + 6]!; at++) {
      const side = sideFrom(table, space, at, table.vertexStarts[row + 1]!);
      if (side) yield { side, row };
    }
  }
}
