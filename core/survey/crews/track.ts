import { wrapDegrees } from "#core/geodesy/projection.ts";
import { lastUpTo } from "#core/survey/road/element.ts";
import { isJoined, isPlaced, type Place, type Placed, type Position, roughDistance } from "./position.ts";

const LONGEST_STEP_MS = 30_000;
/** In metres. */
const FINEST = 0.1;

function between(from: Placed, to: Placed, time: number): Place {
  const share = (time - from.time) / (to.time - from.time);
  return {
    latitude: from.latitude + share * (to.latitude - from.latitude),
    longitude: wrapDegrees(from.longitude + share * wrapDegrees(to.longitude - from.longitude)),
  };
}

/**
 * How far a replay would be off without each position: Douglas and Peucker's split, with distances taken at equal times.
 * It is infinite at a break, at a change of solution, and once in each half minute.
 */
function weightsOf(track: Position[]): Float64Array {
  const weights = new Float64Array(track.length);
  function split(first: number, last: number, most: number): void {
    let [worst, error] = [-1, FINEST];
    for (let at = first + 1; at < last; at++) {
      const position = track[at] as Placed;
      const own = roughDistance(position, between(track[first] as Placed, track[last] as Placed, position.time));
      if (own > error) [worst, error] = [at, own];
    }
    if (worst < 0) return;
    weights[worst] = Math.min(error, most);
    split(first, worst, weights[worst]!);
    split(worst, last, weights[worst]!);
  }
  const isAlike = (from?: Position, to?: Position) =>
    from && to && from.solution === to.solution && (!isPlaced(from) || isJoined(from, to));

  let anchor = 0;
  for (const [at, position] of track.entries()) {
    const next = track[at + 1];
    const isInner = isAlike(track[at - 1], position) && isAlike(position, next);
    if (isInner && next!.time - track[anchor]!.time <= LONGEST_STEP_MS) continue;
    weights[at] = Infinity;
    if (isPlaced(position)) split(anchor, at, Number.MAX_VALUE);
    anchor = at;
  }
  return weights;
}

/** The positions that matter most to a replay: about `most`, or more where the track's breaks alone are more. */
export function thinned(track: Position[], most: number): Position[] {
  const weights = weightsOf(track);
  const least = track.length > most ? weights.toSorted()[track.length - most - 1]! : 0;
  return track.filter((_, at) => weights[at]! > least || weights[at] === Infinity);
}

/** A device at a moment of its track. */
export interface Moment {
  /** Its last report by then, and the last that had a fix. */
  last: Position;
  place: Placed | undefined;
  /** Where it is drawn, which may lie between two reports. */
  at: Place | undefined;
  /** How many of the track's positions are past. */
  past: number;
}

/** Null before the track begins. */
export function momentOf(track: Position[], time: number): Moment | null {
  if (!track[0] || time < track[0].time) return null;
  const index = lastUpTo(track, (position) => position.time, time);
  const [last, next] = [track[index]!, track[index + 1]];
  const place = isPlaced(last) ? last : track.slice(0, index).findLast(isPlaced);
  const at = next && isJoined(last, next) ? between(last as Placed, next as Placed, time) : place;
  return { last, place, at, past: index + 1 };
}
