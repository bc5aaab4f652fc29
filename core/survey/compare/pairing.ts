import type { Position } from "#core/geodesy/transform.ts";
import { type Gauge, NOISE } from "./gauge.ts";
import { namesakeFinder, nearestFinder } from "./nearest.ts";

/** A point of one side, in the system that both sides are compared in. */
export interface Mark extends Position {
  row: number;
  id: number;
  name: string;
}

/** For each later point that has one, the earlier point that it is compared with. */
export type Pairs = Map<Mark, Mark>;

export function pairById(before: Mark[], after: Mark[]): Pairs {
  const [byId, pairs] = [new Map(before.map((mark) => [mark.id, mark])), new Map<Mark, Mark>()];
  for (const mark of after) if (byId.has(mark.id)) pairs.set(mark, byId.get(mark.id)!);
  return pairs;
}

/** Two shots of one mark are both compared with it, so that the worse is not passed off as a new point. */
export function pairByName(before: Mark[], after: Mark[], gauge: Gauge): Pairs {
  const [namesakeOf, pairs] = [namesakeFinder(before, gauge), new Map<Mark, Mark>()];
  for (const mark of after) {
    const namesake = namesakeOf(mark);
    if (namesake) pairs.set(mark, namesake);
  }
  return pairs;
}

/** More rounds are needed only where many points crowd within one radius, and no pairing of those means much. */
const MOST_ROUNDS = 8;

/** One to one. Where two want the same point, the nearer has it, and the other looks again among those left. */
export function pairByPlace(before: Mark[], after: Mark[], gauge: Gauge, radius: number): Pairs {
  const [pairs, taken] = [new Map<Mark, Mark>(), new Set<Mark>()];
  let [free, looking] = [before, after];
  for (let round = 0; round < MOST_ROUNDS && free.length > 0 && looking.length > 0; round++) {
    const nearestTo = nearestFinder(free, gauge);
    const wishes = looking.flatMap((mark) => {
      const found = nearestTo(mark, radius + NOISE);
      return found ? { mark, spot: found.spot, distance: found.distance } : [];
    });
    looking = [];
    for (const { mark, spot } of wishes.sort((a, b) => a.distance - b.distance)) {
      if (taken.has(spot)) looking.push(mark);
      else pairs.set(mark, spot);
      taken.add(spot);
    }
    free = free.filter((mark) => !taken.has(mark));
  }
  return pairs;
}

/** The names of paired points that either side has more than once. */
export function repeatedNames(pairs: Pairs, sides: Mark[][]): string[] {
  const repeated = new Set<string>();
  for (const marks of sides) {
    const seen = new Set<string>();
    for (const { name } of marks) (seen.has(name) ? repeated : seen).add(name);
  }
  const paired = new Set<string>();
  for (const { name } of pairs.keys()) if (repeated.has(name)) paired.add(name);
  return [...paired];
}
