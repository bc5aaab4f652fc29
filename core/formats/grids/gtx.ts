import type { Source } from "#core/formats/io.ts";
import type { Window } from "#core/geodesy/grids/cut.ts";
import { type GridFile, isLatticeOnEarth, viewOf } from "./grid-file.ts";

const HEADER = 40;
const NO_VALUE = Math.fround(-88.8888);

/** NOAA's format has no signature, so a header that accounts for the file's size is the test. Null: it is not one. */
export async function openGtx(source: Source): Promise<GridFile | null> {
  if (source.size < HEADER) return null;
  const header = await viewOf(source, 0, HEADER);
  for (const little of [false, true]) {
    const lattice = {
      south: header.getFloat64(0, little),
      west: header.getFloat64(8, little),
      stepNorth: header.getFloat64(16, little),
      stepEast: header.getFloat64(24, little),
      rows: header.getInt32(32, little),
      columns: header.getInt32(36, little),
    };
    // Early files hold doubles.
    const width = (source.size - HEADER) / (lattice.rows * lattice.columns);
    if (!isLatticeOnEarth(lattice) || (width !== 4 && width !== 8)) continue;

    const read = async ({ column, row, columns, rows }: Window) => {
      const values: number[] = [];
      for (let r = row; r < row + rows; r++) {
        const view = await viewOf(source, HEADER + (r * lattice.columns + column) * width, columns * width);
        for (let c = 0; c < columns; c++) {
          const value = width === 4 ? view.getFloat32(c * 4, little) : view.getFloat64(c * 8, little);
          values.push(Math.fround(value) === NO_VALUE ? NaN : value);
        }
      }
      return [values];
    };
    return { kind: "geoid", parts: [{ lattice, read }] };
  }
  return null;
}
