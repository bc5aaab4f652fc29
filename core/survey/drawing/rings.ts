import type { Spot } from "#core/survey/arcs.ts";
import { meetings, nearPairs } from "./crossings.ts";
import type { Refused } from "./edit.ts";
import { isClosed, type Path } from "./paths.ts";
import { distanceTo, gap, type Side, spotAt, TURN, unflat } from "./sides.ts";
import { samePlace } from "./space.ts";

const cross = (origin: Spot, a: Spot, b: Spot) =>
  (a.east - origin.east) * (b.north - origin.north) - (a.north - origin.north) * (b.east - origin.east);

/** In the plane, and positive for an anticlockwise ring. It works from one corner, so that no digits are lost. */
export function signedArea(ring: Side[]): number {
  const bulge = ({ arc }: Side) => (arc ? arc.radius ** 2 * (arc.sweep - Math.sin(arc.sweep)) : 0);
  return ring.reduce((sum, side) => sum + cross(ring[0]!.a, side.a, side.b) + bulge(side), 0) / 2;
}

export const lengthInPlane = ({ a, b, arc }: Side): number => (arc ? arc.radius * Math.abs(arc.sweep) : gap(a, b));

/** By the angle that the ring winds around a spot of the plane. */
export function encloses(ring: Side[], spot: Spot): boolean {
  let wound = 0;
  for (const { a, b, arc } of ring) {
    const dot = (a.east - spot.east) * (b.east - spot.east) + (a.north - spot.north) * (b.north - spot.north);
    const angle = Math.atan2(cross(spot, a, b), dot);
    // From inside its circle, an arc is always seen to run its own way round.
    const longWay = arc && gap(spot, arc.centre) < arc.radius && angle * arc.sweep < 0;
    wound += longWay ? angle + Math.sign(arc.sweep) * TURN : angle;
  }
  return Math.abs(wound) > Math.PI;
}

export const isOn = (sides: Side[], spot: Spot): boolean =>
  sides.some((side) => distanceTo(side, spot) <= side.plane.touch);

/** Whether a ring that does not cross another lies inside it. One that runs along it all the way does not. */
export function liesWithin(inner: Side[], outer: Side[]): boolean {
  const clear = inner.find((side) => !isOn(outer, spotAt(side, 0.5)));
  return clear !== undefined && encloses(outer, spotAt(clear, 0.5));
}

/** Whether two sides that leave one corner run along each other. */
function doublesBack(one: Side, other: Side): boolean {
  const [shorter, longer] = lengthInPlane(one) < lengthInPlane(other) ? [one, other] : [other, one];
  const along = (fraction: number) => isOn([longer], spotAt(shorter, fraction));
  return lengthInPlane(shorter) > 4 * one.plane.touch && [0, 0.5, 1].every(along);
}

/**
 * A place, in the layer's numbers, where a path meets itself or crosses another. Paths may touch each other at a
 * corner. Only pairs with a side that passes `matters` are tried.
 */
export function crossingOf(paths: Path[], matters: (side: Side) => boolean = () => true): Spot | null {
  const all = paths.flatMap((path) => {
    const sides = path.sides.filter(({ a, b, plane }) => gap(a, b) > plane.touch);
    return sides.map((side, i) => ({ side, path, i, last: sides.length - 1 }));
  });
  for (const [first, second] of nearPairs(all.map(({ side }) => side))) {
    const [one, other] = [all[first]!, all[second]!];
    if (!matters(one.side) && !matters(other.side)) continue;
    const { plane, a, b } = one.side;
    const together = one.path === other.path;
    const wraps = one.i === 0 && other.i === other.last && isClosed(one.path);
    const shared = together
      ? [...(other.i === one.i + 1 ? [b] : []), ...(wraps ? [a] : [])]
      : [a, b, other.side.a, other.side.b];
    if (together && shared.length > 0 && doublesBack(one.side, other.side)) return unflat(plane, shared[0]!);
    const isApart = (spot: Spot) => shared.every((corner) => gap(spot, corner) > 2 * plane.touch);
    // An arc that is tangent to its neighbour meets it, by rounding, a little way from their corner.
    const grazes = (spot: Spot) => together && shared.some((corner) => isGrazing(one.side, other.side, corner, spot));
    const spot = meetings(one.side, other.side).find((each) => isApart(each) && !grazes(each));
    if (spot) return unflat(plane, spot);
  }
  return null;
}

function isGrazing(one: Side, other: Side, corner: Spot, spot: Spot): boolean {
  const between = { north: (corner.north + spot.north) / 2, east: (corner.east + spot.east) / 2 };
  return isOn([one], between) && isOn([other], between);
}

/** Why these rings are no area, if they are not. */
export function faultOfArea(paths: Path[], matters?: (side: Side) => boolean): Refused | null {
  const at = crossingOf(paths, matters);
  const corners = (sides: Side[]) => sides.filter(({ from, to }) => !samePlace(from, to)).length;
  if (paths.length === 0 || paths.some(({ sides }) => corners(sides) < (sides.some(({ arc }) => arc) ? 2 : 3))) {
    return { reason: "areaTooSmall" };
  }
  if (at) return { reason: "crossesItself", at };
  const outers = paths.filter(({ hole }) => !hole);
  const stray = paths.find(({ hole, sides }) => hole && !outers.some((outer) => liesWithin(sides, outer.sides)));
  return stray ? { reason: "holeOutside", at: stray.sides[0]!.from } : null;
}
