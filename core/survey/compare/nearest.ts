import KDBush from "kdbush";
import type { Spot } from "#core/survey/arcs.ts";
import type { Gauge } from "./gauge.ts";

const LEAF_SIZE = 16;

/** Finds the nearest of `spots` to a place, and how far it is in metres. Null when none lies within `reach`. */
export function nearestFinder<Item extends Spot>(spots: Item[], gauge: Gauge) {
  const tree = new KDBush(spots.length, LEAF_SIZE, Float64Array);
  for (const { east, north } of spots) tree.add(east, north);
  const { ids, coords } = tree.finish();

  return ({ north, east }: Spot, reach = Infinity): { spot: Item; distance: number } | null => {
    const [perNorth, perEast] = gauge.stretch(north);
    let [best, least] = [-1, reach * reach];
    function weigh(at: number): void {
      const squared = ((coords[2 * at]! - east) * perEast) ** 2 + ((coords[2 * at + 1]! - north) * perNorth) ** 2;
      if (squared >= least) return;
      best = at;
      least = squared;
    }
    // The tree splits by east and north in turn, at the middle of each run. The near half goes first, to prune the far.
    function visit(first: number, last: number, axis: number): void {
      if (last - first <= LEAF_SIZE) {
        for (let at = first; at <= last; at++) weigh(at);
        return;
      }
      const middle = (first + last) >> 1;
      weigh(middle);
      const beyond = axis === 0 ? (east - coords[2 * middle]!) * perEast : (north - coords[2 * middle + 1]!) * perNorth;
      if (beyond < 0) visit(first, middle - 1, 1 - axis);
      else visit(middle + 1, last, 1 - axis);
      if (beyond * beyond >= least) return;
      if (beyond < 0) visit(middle + 1, last, 1 - axis);
      else visit(first, middle - 1, 1 - axis);
    }
    visit(0, spots.length - 1, 0);
    return best < 0 ? null : { spot: spots[ids[best]!]!, distance: Math.sqrt(least) };
  };
}

/** Finds the nearest of the spots that have a name. Names are text, so 01 and 1 differ, and an empty one is none. */
export function namesakeFinder<Item extends Spot & { name: string }>(spots: Item[], gauge: Gauge) {
  const byName = new Map<string, Item[]>();
  for (const spot of spots) if (spot.name !== "" && !byName.get(spot.name)?.push(spot)) byName.set(spot.name, [spot]);
  const finders = new Map<string, ReturnType<typeof nearestFinder<Item>>>();
  return (wanted: Spot & { name: string }): Item | undefined => {
    const namesakes = byName.get(wanted.name);
    if (!namesakes || namesakes.length === 1) return namesakes?.[0];
    if (!finders.has(wanted.name)) finders.set(wanted.name, nearestFinder(namesakes, gauge));
    return finders.get(wanted.name)!(wanted)?.spot;
  };
}
