import { doubtOf, FASTEST, isPlaced, isReachable, type Placed, type Position, roughDistance } from "./position.ts";

/** Where a device is believed to be. */
export interface Footing {
  place: Placed;
  /** How many positions have agreed on it. */
  support: number;
  /** Positions that it cannot have reached, but that agree with each other. */
  strays?: { count: number; since: number; last: Placed };
}

const ENOUGH = 3;
/** A receiver that is misled stays so for many epochs, so their number alone proves nothing. */
const STRAYING_MS = 60_000;

/** `moved`: the strays have prevailed. The device is where they say, and did not travel there. */
export type Judgement = "taken" | "stray" | "moved";

interface Measure {
  distance: (from: Placed, to: Placed) => number;
  reaches: (from: Placed, to: Placed) => boolean;
}

const ACROSS: Measure = { distance: roughDistance, reaches: isReachable };

const climbOf = (from: Placed, to: Placed) => Math.abs(to.height! - from.height!);

/** Heights are judged apart, since a wild one often comes with a good place. */
export const UPWARD: Measure = {
  distance: climbOf,
  reaches: (from, to) =>
    climbOf(from, to) <= (FASTEST * Math.abs(to.time - from.time)) / 1000 + doubtOf(from) + doubtOf(to),
};

/** Positions must come in the order of their times. */
export function judge(
  footing: Footing | undefined,
  position: Placed,
  { distance, reaches } = ACROSS,
): [Judgement, Footing] {
  if (!footing) return ["taken", { place: position, support: 1 }];
  const { place, support, strays } = footing;
  // Given time, any place could be reached from the old one, so strays are asked first.
  const goesOn =
    strays && reaches(strays.last, position) && distance(strays.last, position) < distance(place, position);
  if (!goesOn && reaches(place, position)) return ["taken", { place: position, support: support + 1 }];

  const [count, since] = goesOn ? [strays.count + 1, strays.since] : [1, position.time];
  if (count >= ENOUGH && (support < ENOUGH || position.time - since >= STRAYING_MS))
    return ["moved", { place: position, support: count }];
  return ["stray", { place, support, strays: { count, since, last: position } }];
}

function straysOf(track: Placed[], measure: Measure): Set<Position> {
  const left = new Set<Position>();
  let footing: Footing | undefined;
  let [believed, strays]: [Placed[], Placed[]] = [[], []];
  for (const position of track) {
    const [judgement, next] = judge(footing, position, measure);
    footing = next;
    if (judgement === "taken") believed.push(position);
    else if (judgement === "stray") {
      if (next.strays!.count === 1) strays = [];
      strays.push(position);
      left.add(position);
    } else {
      if (believed.length < ENOUGH) for (const each of believed) left.add(each);
      for (const each of strays) left.delete(each);
      believed = [...strays, position];
    }
  }
  return left;
}

export const withoutHeight = (position: Position): Position => ({ ...position, height: undefined });

/** A track without its impossible positions and heights. It is judged whole, so their order of arrival does not matter. */
export function withoutStrays(track: Position[]): Position[] {
  const strays = straysOf(track.filter(isPlaced), ACROSS);
  const kept = track.filter((position) => !strays.has(position));
  const wild = straysOf(
    kept.filter(isPlaced).filter(({ height }) => height !== undefined),
    UPWARD,
  );
  return kept.map((position) => (wild.has(position) ? withoutHeight(position) : position));
}
