import type { Spot } from "./arcs.ts";
import { legBetween, type Space } from "./drawing/space.ts";
import type { Bounds } from "./features.ts";

/** In metres or feet. Past `doubted` a swap is offered if it helps, and past `far` the user is asked in any case. */
const LEAST_REACH = { doubted: 90, far: 500 };
/** So that a layer as wide as a country does not vouch for the next one. */
const MOST_REACH = 20_000;

export interface Doubt {
  /** To the nearest data. */
  distance: number;
  /** The other reading lands among the data. */
  swapFits: boolean;
}

export const boundsAt = ({ north, east }: Spot): Bounds => [east, north, east, north];

/** Judges typed positions by where the project has data. `sites` are in the numbers of `space`. */
export function doubter(space: Space, sites: Bounds[]) {
  const halfDiagonals = sites.map(
    ([west, south, east, north]) => legBetween(space, { north: south, east: west }, { north, east }).distance / 2,
  );
  function gapTo([west, south, east, north]: Bounds, spot: Spot): number {
    const nearest = {
      north: Math.min(Math.max(spot.north, south), north),
      east: Math.min(Math.max(spot.east, west), east),
    };
    return nearest.north === spot.north && nearest.east === spot.east ? 0 : legBetween(space, nearest, spot).distance;
  }
  const isWithin = (least: number, spot: Spot) =>
    sites.some((site, i) => gapTo(site, spot) <= Math.min(Math.max(halfDiagonals[i]!, least), MOST_REACH));
  const isNear = (spot: Spot | null) => spot !== null && isWithin(LEAST_REACH.doubted, spot);

  /** `swapped` is the position with north and east the other way round, and `from` where the point lay before. */
  function doubtOf(spot: Spot, swapped: Spot | null, from: Spot | null = null): Doubt | null {
    if (sites.length === 0 || isNear(spot)) return null;
    const swapFits = isNear(swapped);
    const step = from ? legBetween(space, from, spot).distance : Infinity;
    if (swapFits ? step <= LEAST_REACH.doubted : step <= LEAST_REACH.far || isWithin(LEAST_REACH.far, spot))
      return null;
    return { distance: Math.min(...sites.map((site) => gapTo(site, spot))), swapFits };
  }
  return { isNear, doubtOf };
}
