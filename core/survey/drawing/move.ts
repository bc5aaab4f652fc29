import { isOnGlobe } from "#core/geodesy/projector.ts";
import { COMPUTED, EXACT, type Feature, type Vertex } from "#core/survey/features.ts";
import { type Outcome, replacing } from "./edit.ts";
import { computedVertex, decimalsOf, endOfLeg, legBetween, rounded, samePlace, type Space } from "./space.ts";

/** A number with its decimal places. */
export type Written = [value: number, places: number];

const MOST_PLACES = 12;

/** Written numbers add up to a written number, with no binary noise: 0.1 and 0.25 make 0.35. */
export function sum([a, aPlaces]: Written, [b, bPlaces]: Written): Written {
  if (b === 0) return [a, aPlaces];
  const places = Math.max(aPlaces, bPlaces);
  if (places <= MOST_PLACES) return [rounded(a + b, places), places];
  // What a GIS or CAD file gave is still exported with every digit.
  return [Number((a + b).toPrecision(15)), aPlaces === EXACT ? EXACT : COMPUTED];
}

function difference([to, toPlaces]: Written, [from, fromPlaces]: Written): Written {
  const places = Math.max(toPlaces, fromPlaces);
  return places <= MOST_PLACES ? [rounded(to - from, places), places] : [to - from, COMPUTED];
}

const AXES = ["north", "east", "height"] as const;
const along = (vertex: Vertex, axis: 0 | 1 | 2): Written => [vertex[AXES[axis]] ?? 0, decimalsOf(vertex)[axis]];

/** From a base point to a target, both in the layer's numbers. */
export interface Move {
  base: Vertex;
  target: Vertex;
  /** Added to every height there is. */
  rise: Written;
}

export const NO_RISE: Written = [0, 0];

export function riseBetween(base: Vertex, target: Vertex): Written {
  return base.height === null || target.height === null ? NO_RISE : difference(along(target, 2), along(base, 2));
}

/** In degrees every vertex keeps its bearing and distance from the base, since a degree's length varies. */
export function movedVertex(space: Space, { base, target, rise }: Move, vertex: Vertex): Vertex {
  const [height, up] = vertex.height === null ? [null, decimalsOf(vertex)[2]] : sum(along(vertex, 2), rise);
  const placed = ([north, n]: Written, [east, e]: Written): Vertex => ({
    ...vertex,
    north,
    east,
    height,
    decimals: [n, e, up],
  });
  if (samePlace(base, target)) return placed(along(vertex, 0), along(vertex, 1));
  if (space.geographic) {
    const end = samePlace(vertex, base) ? target : endOfLeg(space, target, legBetween(space, base, vertex));
    return placed(along(end, 0), along(end, 1));
  }
  const shifted = (axis: 0 | 1): Written => {
    const by = difference(along(target, axis), along(base, axis));
    return samePlace(vertex, base) && by[0] !== 0 ? along(target, axis) : sum(along(vertex, axis), by);
  };
  return placed(shifted(0), shifted(1));
}

/** The place that lies these lengths north and east of another. */
export function offsetFrom(space: Space, from: Vertex, north: Written, east: Written): Vertex {
  if (space.geographic) {
    if (north[0] === 0 && east[0] === 0) return { ...from, height: null };
    const bearing = (Math.atan2(east[0], north[0]) * 180) / Math.PI;
    return endOfLeg(space, from, { bearing, distance: Math.hypot(north[0], east[0]) });
  }
  const [n, e] = [sum(along(from, 0), north), sum(along(from, 1), east)];
  return { ...computedVertex(space, from, null), north: n[0], east: e[0], decimals: [n[1], e[1], COMPUTED] };
}

/** `takeHeight`: a spot that is the base itself, and has no height, takes the target's. */
export function moveFeatures(space: Space, features: Feature[], move: Move, takeHeight = false): Outcome {
  const { base, target, rise } = move;
  if (samePlace(base, target) && rise[0] === 0) return { reason: "samePlace" };
  const moved = features.map((feature) => ({
    ...feature,
    vertices: feature.vertices.map((vertex) => {
      const next = movedVertex(space, move, vertex);
      const takes = takeHeight && feature.shape === "point" && vertex.height === null && samePlace(vertex, base);
      if (!takes) return next;
      const [north, east] = decimalsOf(next);
      return { ...next, height: target.height, decimals: [north, east, decimalsOf(target)[2]] } satisfies Vertex;
    }),
  }));
  const isLost = ({ north, east }: Vertex) => space.geographic && !isOnGlobe(east, north);
  return moved.some(({ vertices }) => vertices.some(isLost)) ? { reason: "offTheGlobe" } : replacing(moved);
}
