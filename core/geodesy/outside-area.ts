import { AREA_MARGIN_DEGREES, areaContains, WGS84 } from "./known-systems.ts";
import type { CoordinateSystem } from "./system.ts";
import { createTransform, type Position } from "./transform.ts";

/** Gives those of the two systems whose area a position in `from` lies outside: the usual sign of swapped axes. */
export function areaCheck(from: CoordinateSystem, to: CoordinateSystem): (position: Position) => CoordinateSystem[] {
  const systems = (from.epsg !== null && from.epsg === to.epsg ? [from] : [from, to]).filter(({ area }) => area);
  if (from.kind === "local" || systems.length === 0) return () => [];
  const toDegrees = createTransform(from, WGS84);
  return (position) => {
    const place = toDegrees.point(position);
    return place
      ? systems.filter(({ area }) => !areaContains(area!, place.east, place.north, AREA_MARGIN_DEGREES))
      : [];
  };
}
