import Flatbush from "flatbush";
import type { Spot } from "#core/survey/arcs.ts";
import { curvatureAt, type Element, endOf, lengthOf, partOf, piecesOf, poseOn, seenFrom } from "./element.ts";

export interface Location {
  along: number;
  /** Positive to the right. */
  offset: number;
  /** How far the point lies before the start or past the end; else zero. */
  beyond: number;
}

export type Locator = (spot: Spot) => Location;

const LONGEST_PIECE = 100;
/** In radians. So flat a piece has one nearest point, unless the spot is near its centre, where all are as near. */
const WIDEST_PIECE = 0.2;

interface Foot {
  at: number;
  ahead: number;
  offset: number;
  distance: number;
}

/** Steps to the foot on the circle that fits the piece where it stands. On a line or an arc the first step is exact. */
function footOn(piece: Element, spot: Spot): Foot {
  let at = piece.length / 2;
  for (let round = 0; ; round++) {
    const { ahead, offset } = seenFrom(poseOn(piece, at), spot);
    const curvature = curvatureAt(piece, at);
    const step = curvature === 0 ? ahead : Math.atan2(ahead * curvature, 1 - offset * curvature) / curvature;
    const next = Math.min(Math.max(at + step, 0), piece.length);
    if (Math.abs(next - at) < 1e-8 || round === 30)
      return { at, ahead, offset, distance: Math.sqrt(ahead * ahead + offset * offset) };
    at = next;
  }
}

/** Finds the nearest point of the road, or of its part between two distances. A road may pass over itself. */
export function locatorOf(elements: Element[], from = 0, to = lengthOf(elements)): Locator {
  const pieces = elements
    .filter(({ along, length }) => along < to && along + length > from)
    .map((element) => partOf(element, Math.max(from - element.along, 0), Math.min(to - element.along, element.length)))
    .flatMap((element) => piecesOf(element, LONGEST_PIECE, WIDEST_PIECE));
  const index = new Flatbush(pieces.length, 8);
  for (const piece of pieces) {
    const end = endOf(piece);
    // The most that the piece strays from its chord.
    const bulge = (Math.max(Math.abs(piece.curvature), Math.abs(piece.endCurvature)) * piece.length ** 2) / 8;
    const [west, east] = [Math.min(piece.east, end.east), Math.max(piece.east, end.east)];
    const [south, north] = [Math.min(piece.north, end.north), Math.max(piece.north, end.north)];
    index.add(west - bulge, south - bulge, east + bulge, north + bulge);
  }
  index.finish();

  return (spot) => {
    const [first] = index.neighbors(spot.east, spot.north, 1);
    let [nearest, best] = [first!, footOn(pieces[first!]!, spot)];
    for (const nth of index.neighbors(spot.east, spot.north, Infinity, best.distance)) {
      const foot = nth === first ? best : footOn(pieces[nth]!, spot);
      if (foot.distance < best.distance) [nearest, best] = [nth, foot];
    }
    const { at, ahead, offset, distance } = best;
    const isOff = (nearest === 0 && at === 0) || (nearest === pieces.length - 1 && at === pieces[nearest]!.length);
    // Outside a kink the nearest point is the corner itself.
    return {
      along: pieces[nearest]!.along + at,
      offset: isOff ? offset : Math.sign(offset) * distance,
      beyond: isOff ? Math.abs(ahead) : 0,
    };
  };
}
