import type { Spot } from "#core/survey/arcs.ts";
import { faceIndexOf, type Tin } from "./tin.ts";

/** A place on a line over a surface. Its height is NaN where the line has left the surface. */
export interface Draped extends Spot {
  along: number;
  height: number;
}

const SAME = 1e-6;
/** A long diagonal's box would hold most of the faces. */
const PIECES = 32;

/** The stretch of the segment that crosses a face, as shares of its length with their heights. */
function crossingOf({ north, east, height, faces }: Tin, face: number, from: Spot, to: Spot) {
  const corners = [faces[3 * face]!, faces[3 * face + 1]!, faces[3 * face + 2]!];
  const weightsAt = (spot: Spot) =>
    corners.map((_, nth) => {
      const [a, b] = [corners[(nth + 1) % 3]!, corners[(nth + 2) % 3]!];
      return (east[b]! - east[a]!) * (spot.north - north[a]!) - (north[b]! - north[a]!) * (spot.east - east[a]!);
    });
  const whole = weightsAt({ north: north[corners[0]!]!, east: east[corners[0]!]! })[0]!;
  if (Math.abs(whole) < 1e-12) return null;
  const [starts, ends] = [from, to].map((spot) => weightsAt(spot).map((weight) => weight / whole)) as [
    number[],
    number[],
  ];
  let [low, high] = [0, 1];
  for (const [nth, start] of starts.entries()) {
    // A line along an edge must not fall between its two faces.
    const [first, last] = [start + 1e-8, ends[nth]! + 1e-8];
    if (first < 0 && last < 0) return null;
    if (first < 0) low = Math.max(low, first / (first - last));
    if (last < 0) high = Math.min(high, first / (first - last));
  }
  const heightAt = (share: number) =>
    corners.reduce(
      (sum, corner, nth) => sum + height[corner]! * (starts[nth]! + share * (ends[nth]! - starts[nth]!)),
      0,
    );
  return low < high ? { low, high, heightAt } : null;
}

/** Every place where a line changes slope on a surface, so that straight lines between them are exact. */
export function drape(tin: Tin, line: Spot[]): Draped[] {
  const [index, draped] = [faceIndexOf(tin), [] as Draped[]];
  let start = 0;
  for (const [at, to] of line.slice(1).entries()) {
    const from = line[at]!;
    const length = Math.hypot(to.north - from.north, to.east - from.east);
    const spotAt = (share: number) => ({
      north: from.north + share * (to.north - from.north),
      east: from.east + share * (to.east - from.east),
    });
    const near = new Set<number>();
    for (let piece = 0; piece < PIECES && length > 0; piece++) {
      const [a, b] = [spotAt(piece / PIECES), spotAt((piece + 1) / PIECES)];
      const box = [
        Math.min(a.east, b.east),
        Math.min(a.north, b.north),
        Math.max(a.east, b.east),
        Math.max(a.north, b.north),
      ] as const;
      for (const face of index.search(...box)) near.add(face);
    }
    const crossings = [...near].flatMap((face) => crossingOf(tin, face, from, to) ?? []).sort((a, b) => a.low - b.low);
    for (const { low, high, heightAt } of crossings) {
      const last = draped.at(-1);
      if (last && start + low * length > last.along + 100 * SAME) draped.push({ ...last, height: NaN });
      for (const share of draped.at(-1) === last && last ? [high] : [low, high]) {
        const [along, before] = [start + share * length, draped.at(-1)];
        if (!before || along > before.along + SAME) draped.push({ ...spotAt(share), along, height: heightAt(share) });
      }
    }
    start += length;
  }
  return draped;
}

/** The unbroken runs of a draped line. */
export function runsOf<Place extends { height: number }>(draped: Place[]): Place[][] {
  const runs: Place[][] = [[]];
  for (const place of draped) {
    if (Number.isNaN(place.height)) runs.push([]);
    else runs.at(-1)!.push(place);
  }
  return runs.filter(({ length }) => length > 1);
}
