import { wrapDegrees } from "./projection.ts";
import type { Area } from "./system.ts";

/** Of `[longitude, latitude]` places that span less than half the globe. Null for none. */
export function areaAround(places: [number, number][]): Area | null {
  const [first] = places;
  if (!first) return null;
  let [west, south, east, north] = [0, first[1], 0, first[1]];
  for (const [longitude, latitude] of places) {
    const offset = wrapDegrees(longitude - first[0]);
    [west, east] = [Math.min(west, offset), Math.max(east, offset)];
    [south, north] = [Math.min(south, latitude), Math.max(north, latitude)];
  }
  return [wrapDegrees(first[0] + west), south, wrapDegrees(first[0] + east), north];
}
