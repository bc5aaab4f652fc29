import type { Spot } from "#core/survey/arcs.ts";
import { groupBy } from "#core/survey/group-by.ts";
import { reversed, type Side, TURN } from "./sides.ts";

export const keyOf = ({ north, east }: Spot): string => `${north} ${east}`;

/** The direction in which a side leaves, taken a little way along, so that an arc and its tangent differ. */
function heading({ a, b, arc }: Side): number {
  if (!arc) return Math.atan2(b.north - a.north, b.east - a.east);
  return arc.start + (Math.sign(arc.sweep) * Math.PI) / 2 + arc.sweep * 1e-4;
}

/** Each walk keeps a face on its left, by taking the sharpest left turn at every corner. */
function walks(sides: Side[], twins: Map<Side, Side>): Side[][] {
  const leaving = groupBy(sides, (side) => keyOf(side.from));

  function after(side: Side): Side | undefined {
    const back = heading(reversed(side));
    const turn = (next: Side) => (next === twins.get(side) ? TURN : (back - heading(next) + 2 * TURN) % TURN);
    return leaving.get(keyOf(side.to))?.reduce((best, next) => (turn(next) < turn(best) ? next : best));
  }

  const waiting = new Set(sides);
  const found: Side[][] = [];
  for (const first of waiting) {
    const walk: Side[] = [];
    for (let side: Side | undefined = first; side && waiting.delete(side); side = after(side)) walk.push(side);
    found.push(walk);
  }
  return found;
}

/** A walk that comes back to a corner is two rings, such as an outline and a hole that touches it. */
function loopsOf(walk: Side[]): Side[][] {
  const loops: Side[][] = [];
  const open: Side[] = [];
  const positions = new Map<string, number>();
  for (const side of walk) {
    positions.set(keyOf(side.from), open.push(side) - 1);
    const start = positions.get(keyOf(side.to));
    if (start === undefined) continue;
    loops.push(open.splice(start));
    for (const { from } of loops.at(-1)!) positions.delete(keyOf(from));
  }
  return loops;
}

/**
 * The rings into which cuts part an area: outlines anticlockwise and holes clockwise, as `boundary` must run too.
 * Sides meet only at their ends. A cut that parts nothing is left out.
 */
export function ringsOfFaces(boundary: Side[], cuts: Side[]): Side[][] {
  const twins = new Map<Side, Side>();
  for (const cut of cuts) {
    const back = reversed(cut);
    twins.set(cut, back).set(back, cut);
  }
  const parting = walks([...boundary, ...twins.keys()], twins).flatMap((walk) => {
    const own = new Set(walk);
    return walk.filter((side) => twins.has(side) && !own.has(twins.get(side)!));
  });
  return walks([...boundary, ...parting], twins).flatMap(loopsOf);
}
