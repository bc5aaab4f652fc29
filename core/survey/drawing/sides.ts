import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { type Arc, arcThrough, chordCount, type Spot, spotOnArc } from "#core/survey/arcs.ts";
import type { Vertex } from "#core/survey/features.ts";
import { computedVertex, samePlace, type Space } from "./space.ts";

export const TURN = 2 * Math.PI;

/** Where lengths run the same way north and east: the grid itself, or degrees with the longitudes shrunk. */
export interface Plane {
  space: Space;
  stretch: number;
  /** What is nearer than this touches: the most that rounding to the millimetre moves a point. */
  touch: number;
}

export function planeAt(space: Space, { north }: Spot): Plane {
  return space.geographic
    ? { space, stretch: Math.cos(north * RADIANS_PER_DEGREE), touch: 7.5e-9 }
    : { space, stretch: 1, touch: 7.5e-4 };
}

export const flat = ({ stretch }: Plane, { north, east }: Spot): Spot => ({ north, east: east * stretch });
export const unflat = ({ stretch }: Plane, { north, east }: Spot): Spot => ({ north, east: east / stretch });
export const gap = (a: Spot, b: Spot): number => Math.hypot(a.north - b.north, a.east - b.east);

/** From one corner to the next: straight, or an arc through `middle`. `a`, `b` and `arc` lie in the plane. */
export interface Side {
  plane: Plane;
  from: Vertex;
  middle: Vertex | null;
  to: Vertex;
  a: Spot;
  b: Spot;
  arc: Arc | null;
}

export function sideOf(plane: Plane, from: Vertex, middle: Vertex | null, to: Vertex): Side {
  const [a, b] = [flat(plane, from), flat(plane, to)];
  return { plane, from, middle, to, a, b, arc: middle && arcThrough(a, flat(plane, middle), b) };
}

export const reversed = ({ plane, from, middle, to }: Side): Side => sideOf(plane, to, middle, from);

/** In the plane. */
export function spotAt({ a, b, arc }: Side, fraction: number): Spot {
  if (arc) return spotOnArc(arc, fraction);
  return { north: a.north + (b.north - a.north) * fraction, east: a.east + (b.east - a.east) * fraction };
}

/** How far along a side the place nearest to a spot of the plane lies, from 0 to 1. */
export function fractionAt({ a, b, arc }: Side, spot: Spot): number {
  if (!arc) {
    const [north, east] = [b.north - a.north, b.east - a.east];
    const along = ((spot.north - a.north) * north + (spot.east - a.east) * east) / (north * north + east * east);
    return Math.min(Math.max(along || 0, 0), 1);
  }
  const angle = Math.atan2(spot.north - arc.centre.north, spot.east - arc.centre.east);
  const fraction = ((Math.sign(arc.sweep) * (angle - arc.start) + TURN) % TURN) / Math.abs(arc.sweep);
  return fraction <= 1 ? fraction : gap(spot, a) <= gap(spot, b) ? 0 : 1;
}

export const distanceTo = (side: Side, spot: Spot): number => gap(spot, spotAt(side, fractionAt(side, spot)));

/** Evenly between the stored vertices on either hand, and none unless both have one. */
function heightAt(side: Side, fraction: number): number | null {
  const { plane, from, middle, to } = side;
  const between = (low: number | null, high: number | null, part: number) =>
    low === null || high === null ? null : low + (high - low) * part;
  const half = middle && middle.height !== null ? fractionAt(side, flat(plane, middle)) : 0;
  if (!middle || half === 0 || half === 1) return between(from.height, to.height, fraction);
  return fraction <= half
    ? between(from.height, middle.height, fraction / half)
    : between(middle.height, to.height, (fraction - half) / (1 - half));
}

function computedAt(side: Side, fraction: number): Vertex {
  return computedVertex(side.plane.space, unflat(side.plane, spotAt(side, fraction)), heightAt(side, fraction));
}

/** A stored vertex where one lies there, else a computed one. */
export function vertexAt(side: Side, fraction: number): Vertex {
  const { plane, from, middle, to } = side;
  const spot = spotAt(side, fraction);
  const stored = [from, to, middle].find((vertex) => vertex && gap(flat(plane, vertex), spot) <= plane.touch);
  return stored ?? computedAt(side, fraction);
}

/** The pieces of a side between vertices that lie on it. An arc's pieces are arcs of the same circle. */
export function cutSide(side: Side, vertices: Vertex[]): Side[] {
  const { plane, from, middle, to, arc } = side;
  const inner = vertices
    .filter((vertex, i) => ![from, to, ...vertices.slice(0, i)].some((other) => samePlace(vertex, other)))
    .map((vertex) => ({ vertex, fraction: fractionAt(side, flat(plane, vertex)) }))
    .sort((one, other) => one.fraction - other.fraction);
  if (inner.length === 0) return [side];

  const stops = [{ vertex: from, fraction: 0 }, ...inner, { vertex: to, fraction: 1 }];
  const half = middle ? fractionAt(side, flat(plane, middle)) : NaN;
  return stops.slice(1).map((end, i) => {
    const start = stops[i]!;
    const part = (half - start.fraction) / (end.fraction - start.fraction);
    // A middle hard by an end would no longer fix the circle.
    if (part > 0.01 && part < 0.99) return sideOf(plane, start.vertex, middle, end.vertex);
    return sideOf(plane, start.vertex, arc && computedAt(side, (start.fraction + end.fraction) / 2), end.vertex);
  });
}

/** In the layer's numbers, with arcs as chords. `fineness` is how far a chord may stray, as a part of the radius. */
export function trace(sides: Side[], fineness = 1e-3): Spot[] {
  const after = sides.flatMap((side) => {
    const count = side.arc ? chordCount(side.arc, side.arc.radius * fineness) : 1;
    const within = Array.from({ length: count - 1 }, (_, i) => unflat(side.plane, spotAt(side, (i + 1) / count)));
    return [...within, side.to];
  });
  return sides[0] ? [sides[0].from, ...after] : [];
}
