import { chordCount } from "#core/survey/arcs.ts";
import type { Budget } from "./limits.ts";
import type { Arc, Edge, Ellipse, Path, Vec } from "./model.ts";
import { distance, heading, leftOf, lengthOf, minus, plus, scaled, TURN } from "./space.ts";
import { splinePoints } from "./splines.ts";

/** How curves become chords. */
export interface Fineness {
  /** The most that a chord may stray, in the figure's own coordinates. */
  tolerance: number;
  budget: Budget;
}

/** A smaller bulge is rounding noise on a straight segment. */
export const LEAST_BULGE = 1e-8;
const STEPS_PER_CHORD = 10;
const NOWHERE = { north: 0, east: 0 };

/** Small curves are drawn finer than the tolerance asks, so that a symbol stays round. */
function chordsFor(radius: number, sweep: number, { tolerance, budget }: Fineness): number {
  const count = chordCount({ centre: NOWHERE, radius, start: 0, sweep }, Math.min(tolerance, radius / 1000)) || 1;
  budget.spend(count * STEPS_PER_CHORD);
  return count;
}

export function bulgeMiddle(from: Vec, to: Vec, bulge: number): Vec {
  const half = scaled(minus(to, from), 0.5);
  return plus(plus(from, half), leftOf(half), -bulge);
}

/** The points after `from`, up to and with `to`. It works from the chord, since a flat arc's centre is far away. */
export function bulgePoints(from: Vec, to: Vec, bulge: number, fineness: Fineness): Vec[] {
  const chord = minus(to, from);
  if (Math.abs(bulge) < LEAST_BULGE || lengthOf(chord) === 0) return [to];
  const half = 2 * Math.atan(bulge);
  const count = chordsFor(lengthOf(chord) / Math.abs(2 * Math.sin(half)), 2 * half, fineness);
  const points: Vec[] = [];
  for (let i = 1; i < count; i++) {
    const part = (half * i) / count;
    const reach = Math.sin(part) / Math.sin(half);
    points.push(plus(plus(from, chord, reach * Math.cos(part - half)), leftOf(chord), reach * Math.sin(part - half)));
  }
  return [...points, to];
}

/** A closed path's first point comes again at the end. */
export function flattened({ points, bulges, closed }: Path, fineness: Fineness): Vec[] {
  const flat = points.slice(0, 1);
  for (let i = 0; i < points.length - (closed ? 0 : 1); i++) {
    flat.push(...bulgePoints(points[i]!, points[(i + 1) % points.length]!, bulges?.[i] ?? 0, fineness));
  }
  return flat;
}

function arcPath({ centre, radius, start, sweep }: Arc): Path {
  const at = (fraction: number) => plus(centre, heading(start + sweep * fraction), Math.abs(radius));
  // Three points fix an arc badly when its ends nearly meet.
  if (Math.abs(sweep) < 0.99 * TURN) return { points: [at(0), at(1)], bulges: [Math.tan(sweep / 4)], closed: false };
  const closed = Math.abs(sweep) === TURN;
  const bulge = Math.tan(sweep / 8);
  return { points: closed ? [at(0), at(0.5)] : [at(0), at(0.5), at(1)], bulges: [bulge, bulge], closed };
}

function ellipsePath({ centre, major, minor, start, sweep }: Ellipse, fineness: Fineness): Path {
  const count = chordsFor(Math.max(lengthOf(major), lengthOf(minor)), sweep, fineness);
  const closed = Math.abs(sweep) === TURN;
  const points = Array.from({ length: closed ? count : count + 1 }, (_, i) => {
    const angle = start + (sweep * i) / count;
    return plus(plus(centre, major, Math.cos(angle)), minor, Math.sin(angle));
  });
  return { points, closed };
}

export function pathOf(edge: Edge, fineness: Fineness): Path {
  if (edge.kind === "polyline") return edge;
  if (edge.kind === "arc") return arcPath(edge);
  if (edge.kind === "ellipse") return ellipsePath(edge, fineness);
  const points = splinePoints(edge, fineness.tolerance, fineness.budget);
  const closed = points.length > 2 && distance(points[0]!, points.at(-1)!) < fineness.tolerance * 1e-5;
  return { points: closed ? points.slice(0, -1) : points, closed };
}
