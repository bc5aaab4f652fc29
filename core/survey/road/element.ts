import type { Spot } from "#core/survey/arcs.ts";

/** The azimuth is in radians clockwise from grid north. */
export interface Pose extends Spot {
  azimuth: number;
}

/** A line, an arc or a clothoid: its curvature runs evenly from one end to the other, and is positive to the right. */
export interface Element extends Pose {
  /** How far from the road's start it begins. */
  along: number;
  length: number;
  curvature: number;
  endCurvature: number;
  /** Its row in the plan's table. */
  row: number;
}

export type ElementKind = "line" | "arc" | "spiral";

export const kindOf = ({ curvature, endCurvature }: Element): ElementKind =>
  curvature !== endCurvature ? "spiral" : curvature === 0 ? "line" : "arc";

export const curvatureAt = ({ curvature, endCurvature, length }: Element, distance: number): number =>
  curvature === endCurvature ? curvature : curvature + ((endCurvature - curvature) * distance) / length;

/** How far it turns in all, positive to the right. */
export const turnOf = ({ curvature, endCurvature, length }: Element): number =>
  ((curvature + endCurvature) / 2) * length;

// Five-point Gauss-Legendre quadrature on [0, 1].
const NODES = [0.046910077030668, 0.230765344947158, 0.5, 0.769234655052842, 0.953089922969332];
const WEIGHTS = [0.118463442528095, 0.239314335249683, 0.284444444444444, 0.239314335249683, 0.118463442528095];
/** Over this turn, in radians, the quadrature is good to a part in 10¹⁰. */
const LONGEST_STEP = 0.25;

/** `distance` is from the element's own start. No series is cut short, so a partial clothoid or a loop is as exact. */
export function poseOn(element: Element, distance: number): Pose {
  const { azimuth, curvature } = element;
  const there = curvatureAt(element, distance);
  const turn = ((curvature + there) / 2) * distance;
  let [north, east] = [0, 0];
  if (there === curvature) {
    const chord = turn === 0 ? distance : (2 * Math.sin(turn / 2)) / curvature;
    north = chord * Math.cos(azimuth + turn / 2);
    east = chord * Math.sin(azimuth + turn / 2);
  } else {
    const steps = Math.ceil((Math.max(Math.abs(curvature), Math.abs(there)) * Math.abs(distance)) / LONGEST_STEP);
    const [step, halfRate] = [distance / steps, (there - curvature) / distance / 2];
    for (let nth = 0; nth < steps; nth++) {
      for (let node = 0; node < NODES.length; node++) {
        const at = (nth + NODES[node]!) * step;
        const heading = azimuth + at * (curvature + halfRate * at);
        north += WEIGHTS[node]! * step * Math.cos(heading);
        east += WEIGHTS[node]! * step * Math.sin(heading);
      }
    }
  }
  return { north: element.north + north, east: element.east + east, azimuth: azimuth + turn };
}

export const endOf = (element: Element): Pose => poseOn(element, element.length);

/** The stretch between two distances from its start, as an element of its own. */
export function partOf(element: Element, from: number, to: number): Element {
  const [curvature, endCurvature] = [curvatureAt(element, from), curvatureAt(element, to)];
  const { north, east, azimuth } = poseOn(element, from);
  return {
    north,
    east,
    azimuth,
    along: element.along + from,
    length: to - from,
    curvature,
    endCurvature,
    row: element.row,
  };
}

/** In equal parts, none of which is longer than `longest` or turns by more than `widest`. */
export function piecesOf(element: Element, longest: number, widest: number): Element[] {
  const { length, curvature, endCurvature } = element;
  const sharpest = Math.max(Math.abs(curvature), Math.abs(endCurvature));
  const count = Math.max(Math.ceil(Math.max(length / longest, (length * sharpest) / widest)), 1);
  return Array.from({ length: count }, (_, nth) =>
    partOf(element, (length * nth) / count, (length * (nth + 1)) / count),
  );
}

/** `offset` is positive to the right. */
export const beside = ({ north, east, azimuth }: Pose, offset: number, ahead = 0): Spot => ({
  north: north + ahead * Math.cos(azimuth) - offset * Math.sin(azimuth),
  east: east + ahead * Math.sin(azimuth) + offset * Math.cos(azimuth),
});

/** The reverse of `beside`. */
export function seenFrom({ north, east, azimuth }: Pose, spot: Spot): { ahead: number; offset: number } {
  const [up, across, cos, sin] = [spot.north - north, spot.east - east, Math.cos(azimuth), Math.sin(azimuth)];
  return { ahead: up * cos + across * sin, offset: across * cos - up * sin };
}

export const azimuthTo = (from: Spot, to: Spot): number => Math.atan2(to.east - from.east, to.north - from.north);

export const distanceTo = (from: Spot, to: Spot): number => Math.hypot(to.east - from.east, to.north - from.north);

/** Within half a turn of zero. */
export const wrapped = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** In [0, 360). */
export const degreesOf = (azimuth: number): number => ((((azimuth * 180) / Math.PI) % 360) + 360) % 360;

/** Of items in ascending order: the last whose key is at most `value`, else the first. */
export function lastUpTo<Item>(items: Item[], keyOf: (item: Item) => number, value: number): number {
  let low = 0;
  for (let high = items.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (keyOf(items[middle]!) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function poseAlong(elements: Element[], along: number): Pose {
  const element = elements[lastUpTo(elements, (each) => each.along, along)]!;
  return poseOn(element, along - element.along);
}

export function lengthOf(elements: Element[]): number {
  const last = elements.at(-1);
  return last ? last.along + last.length : 0;
}
