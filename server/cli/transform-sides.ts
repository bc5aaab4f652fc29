import { WGS84 } from "#core/geodesy/known-systems.ts";
import { outsideControlTest } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform, type Position, type Transform } from "#core/geodesy/transform.ts";
import { facing, type GridOptions, withGrids } from "./grid-options.ts";

export interface Conversion {
  transform: Transform;
  isExtrapolated(given: Position, moved: Position): boolean;
}

/** Degrees. The lines may lie anywhere, so the grids are cut to one such square at a time. */
const TILE = 0.05;
const MOST_TILES = 200;

export function conversionOf(from: CoordinateSystem, to: CoordinateSystem): Conversion {
  const transform = createTransform(from, to);
  const [leavesSource, leavesTarget] = [outsideControlTest(from), outsideControlTest(to)];
  return {
    transform,
    isExtrapolated: (given, moved) =>
      !transform.identity && (leavesSource(given.north, given.east) || leavesTarget(moved.north, moved.east)),
  };
}

/** Gives the conversion for a position, with the grids that were named for either side. Null where it has no place. */
export async function conversionsWith(
  [from, fromGrids]: [CoordinateSystem, GridOptions],
  [to, toGrids]: [CoordinateSystem, GridOptions],
): Promise<(position: Position) => Promise<Conversion | null>> {
  const cutSource = await withGrids(from, facing(toGrids, fromGrids, from));
  const cutTarget = await withGrids(to, facing(fromGrids, toGrids, to));
  const toEarth = createTransform(from, WGS84);
  const tiles = new Map<string, Conversion>();
  return async (position) => {
    const place = toEarth.point(position);
    if (!place) return null;
    const [west, south] = [Math.floor(place.east / TILE) * TILE, Math.floor(place.north / TILE) * TILE];
    const key = `${west} ${south}`;
    if (!tiles.has(key)) {
      if (tiles.size === MOST_TILES) tiles.clear();
      const area: Parameters<typeof cutSource>[0] = [west, south, west + TILE, south + TILE];
      tiles.set(key, conversionOf(await cutSource(area), await cutTarget(area)));
    }
    return tiles.get(key)!;
  };
}
