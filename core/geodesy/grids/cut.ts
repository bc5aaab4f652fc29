import { areaWidth } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Area } from "#core/geodesy/system.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { type Lattice, MOST_NODES } from "./grid.ts";

/** A block of nodes, counted from the south-west. */
export interface Window {
  column: number;
  row: number;
  columns: number;
  rows: number;
}

/** A whole model, too large to hold, that gives up its nodes a block at a time. */
export interface NodeSource {
  lattice: Lattice;
  /** One list for each band, in a lattice's order. NaN where there is no value. */
  read(window: Window): Promise<number[][]>;
}

export interface Cut {
  lattice: Lattice;
  bands: (number | null)[][];
}

/** Degrees of latitude kept around a site for later work: 28 km, or less of a model so fine that it would not fit. */
const MARGINS = [0.25, 0.1, 0.05, 0.02, 0.01, 0];
/** Past this a margin is not worth its bytes. */
const COMFORTABLE_NODES = 2500;

/** How many columns go round the Earth, where the lattice does. */
function periodOf({ columns, stepEast }: Lattice): number | null {
  const period = Math.round(360 / stepEast);
  return columns >= period && Math.abs(period * stepEast - 360) < stepEast / 100 ? period : null;
}

/** The nodes around a span that is given in steps, or null where it misses all `count` of them. */
function spanOf(from: number, to: number, count: number): [first: number, count: number] | null {
  if (to < 0 || from > count - 1) return null;
  const first = Math.max(0, Math.min(Math.floor(from), count - 2));
  return [first, Math.max(2, Math.min(Math.ceil(to), count - 1) - first + 1)];
}

function windowOf(lattice: Lattice, area: Area, margin: number): Window | null {
  const { stepEast, stepNorth } = lattice;
  const [west, south, , north] = area;
  const reach = areaWidth(area) / 2 + margin / Math.max(0.1, Math.cos(south * RADIANS_PER_DEGREE));
  const middle = west + areaWidth(area) / 2 - lattice.west;
  const turned = middle - 360 * Math.round((middle - ((lattice.columns - 1) * stepEast) / 2) / 360);
  const [from, to] = [(turned - reach) / stepEast, (turned + reach) / stepEast];
  const across = periodOf(lattice)
    ? [Math.floor(from), Math.max(2, Math.ceil(to) - Math.floor(from) + 1)]
    : spanOf(from, to, lattice.columns);
  const steps = (latitude: number) => (latitude - lattice.south) / stepNorth;
  const up = spanOf(steps(south - margin), steps(north + margin), lattice.rows);
  return across && up && { column: across[0]!, columns: across[1]!, row: up[0], rows: up[1] };
}

export const overlaps = (lattice: Lattice, area: Area): boolean => windowOf(lattice, area, 0) !== null;

/** A window may run over the edge of a lattice that goes round the Earth. */
async function readAround(source: NodeSource, window: Window): Promise<number[][]> {
  const period = periodOf(source.lattice);
  if (!period) return source.read(window);
  const column = ((window.column % period) + period) % period;
  const columns = Math.min(window.columns, period - column);
  const before = await source.read({ ...window, column, columns });
  const rest = window.columns - columns;
  if (rest === 0) return before;
  const after = await readAround(source, { ...window, column: 0, columns: rest });
  return before.map((band, i) =>
    Array.from({ length: window.rows }, (_, row) => [
      ...band.slice(row * columns, (row + 1) * columns),
      ...after[i]!.slice(row * rest, (row + 1) * rest),
    ]).flat(),
  );
}

/** The model's own nodes over an area and around it, never resampled. One cut for each source that comes near. */
export async function cutToArea(name: string, sources: NodeSource[], area: Area, decimals: number): Promise<Cut[]> {
  if (!sources.some(({ lattice }) => overlaps(lattice, area))) throw new Refusal("gridMissesSite", { name });
  for (const margin of MARGINS) {
    const parts = sources.flatMap((source) => {
      const window = windowOf(source.lattice, area, margin);
      return window ? [{ source, window }] : [];
    });
    const nodes = parts.reduce((sum, { window }) => sum + window.columns * window.rows, 0);
    if (nodes > (margin > 0.02 ? COMFORTABLE_NODES : MOST_NODES)) continue;
    return Promise.all(
      parts.map(async ({ source, window }) => {
        const { west, south, stepEast, stepNorth } = source.lattice;
        const { column, row, columns, rows } = window;
        return {
          lattice: {
            west: west + column * stepEast,
            south: south + row * stepNorth,
            stepEast,
            stepNorth,
            columns,
            rows,
          },
          bands: (await readAround(source, window)).map((band) =>
            band.map((value) => (Number.isFinite(value) ? Number(value.toFixed(decimals)) : null)),
          ),
        };
      }),
    );
  }
  throw new Refusal("gridAreaTooLarge", { name, limit: MOST_NODES });
}
