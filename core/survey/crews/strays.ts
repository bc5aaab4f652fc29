import { isPlaced, isReachable, type Placed, type Position, roughDistance } from "./position.ts";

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

/** Positions must come in the order of their times. */
export function judge(footing: Footing | undefined, position: Placed): [Judgement, Footing] {
  if (!footing) return ["taken", { place: position, support: 1 }];
  const { place, support, strays } = footing;
  // Given time, any place could be reached from the old one, so strays are asked first.
  const goesOn =
    strays &&
    isReachable(strays.last, position) &&
    roughDistance(strays.last, position) < roughDistance(place, position);
  if (!goesOn && isReachable(place, position)) return ["taken", { place: position, support: support + 1 }];

  const [count, since] = goesOn ? [strays.count + 1, strays.since] : [1, position.time];
  if (count >= ENOUGH && (support < ENOUGH || position.time - since >= STRAYING_MS))
    return ["moved", { place: position, support: count }];
  return ["stray", { place, support, strays: { count, since, last: position } }];
}

/** A track without its impossible positions. It is judged whole, so the order of their arrival does not matter. */
export function withoutStrays(track: Position[]): Position[] {
  const left = new Set<Position>();
  let footing: Footing | undefined;
  let [believed, strays]: [Placed[], Placed[]] = [[], []];
  for (const position of track.filter(isPlaced)) {
    const [judgement, next] = judge(footing, position);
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
  return track.filter((position) => !left.has(position));
}
