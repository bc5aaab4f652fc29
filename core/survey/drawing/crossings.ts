import type { Arc, Spot } from "#core/survey/arcs.ts";
import type { Bounds } from "#core/survey/features.ts";
import { distanceTo, fractionAt, gap, type Side } from "./sides.ts";

/** In the plane, with an arc's bulge. */
export function boxOf(side: Side): Bounds {
  const { a, b, arc } = side;
  const spots = [a, b];
  for (const [east, north] of arc ? COMPASS : []) {
    const spot = { east: arc!.centre.east + east * arc!.radius, north: arc!.centre.north + north * arc!.radius };
    if (fractionAt(side, spot) % 1 !== 0) spots.push(spot);
  }
  const [easts, norths] = [spots.map(({ east }) => east), spots.map(({ north }) => north)];
  return [Math.min(...easts), Math.min(...norths), Math.max(...easts), Math.max(...norths)];
}

const COMPASS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

function lineWithLine({ a, b }: Side, { a: c, b: d }: Side): Spot[] {
  const [e1, n1, e2, n2] = [b.east - a.east, b.north - a.north, d.east - c.east, d.north - c.north];
  const along = ((c.east - a.east) * n2 - (c.north - a.north) * e2) / (e1 * n2 - n1 * e2);
  return Number.isFinite(along) ? [{ east: a.east + e1 * along, north: a.north + n1 * along }] : [];
}

/** The two spots that lie the root of `squared` either way along a unit direction, or the one where that is nil. */
function eitherWay(from: Spot, east: number, north: number, squared: number): Spot[] {
  const half = Math.sqrt(Math.max(squared, 0));
  return [-half, half].map((by) => ({ east: from.east + east * by, north: from.north + north * by }));
}

function lineWithCircle({ a, b }: Side, { centre, radius }: Arc): Spot[] {
  const [east, north] = [(b.east - a.east) / gap(a, b), (b.north - a.north) / gap(a, b)];
  const along = (centre.east - a.east) * east + (centre.north - a.north) * north;
  const foot = { east: a.east + east * along, north: a.north + north * along };
  return eitherWay(foot, east, north, radius ** 2 - gap(foot, centre) ** 2);
}

function circleWithCircle({ centre, radius }: Arc, other: Arc): Spot[] {
  const apart = gap(centre, other.centre);
  const [east, north] = [(other.centre.east - centre.east) / apart, (other.centre.north - centre.north) / apart];
  const along = (apart ** 2 + radius ** 2 - other.radius ** 2) / (2 * apart);
  const foot = { east: centre.east + east * along, north: centre.north + north * along };
  return eitherWay(foot, -north, east, radius ** 2 - along ** 2);
}

/** Where two sides cross or touch, in the plane. Ends come first. */
export function meetings(one: Side, other: Side): Spot[] {
  const whole =
    one.arc && other.arc
      ? circleWithCircle(one.arc, other.arc)
      : one.arc
        ? lineWithCircle(other, one.arc)
        : other.arc
          ? lineWithCircle(one, other.arc)
          : lineWithLine(one, other);
  const { touch } = one.plane;
  return [one.a, one.b, other.a, other.b, ...whole].filter(
    (spot) => distanceTo(one, spot) <= touch && distanceTo(other, spot) <= touch,
  );
}

/** The pairs of positions whose sides' boxes meet, by a sweep from the west. */
export function* nearPairs(sides: Side[]): Generator<[number, number]> {
  const touch = sides[0]?.plane.touch ?? 0;
  const boxes = sides.map(boxOf);
  const order = [...boxes.keys()].sort((i, k) => boxes[i]![0] - boxes[k]![0]);
  for (let at = 0; at < order.length; at++) {
    const i = order[at]!;
    const [, south, east, north] = boxes[i]!;
    for (let next = at + 1; next < order.length && boxes[order[next]!]![0] <= east + touch; next++) {
      const k = order[next]!;
      if (boxes[k]![1] <= north + touch && boxes[k]![3] >= south - touch) yield i < k ? [i, k] : [k, i];
    }
  }
}
