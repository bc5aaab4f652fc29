import type { Source } from "#core/formats/io.ts";
import type { NodeSource, Window } from "#core/geodesy/grids/cut.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type GridFile, isLatticeOnEarth, viewOf } from "./grid-file.ts";

/** Eight bytes of name and eight of value; or a node's four floats. */
const RECORD = 16;
const HEADER = 11 * RECORD;
const SECONDS_IN: Record<string, number> = { SECONDS: 1, MINUTES: 60, DEGREES: 3600 };

const valueAt = (record: number) => record * RECORD + 8;
const textAt = (view: DataView, offset: number) =>
  String.fromCharCode(...Array.from({ length: 8 }, (_, i) => view.getUint8(offset + i) || 32)).trim();

/** Null: it is not a binary NTv2 file. Its longitudes are positive west, and its rows run from east to west. */
export async function openNtv2(source: Source): Promise<GridFile | null> {
  if (source.size < HEADER) return null;
  const header = await viewOf(source, 0, HEADER);
  const little = header.getInt32(valueAt(0), true) === 11;
  if (textAt(header, 0) !== "NUM_OREC" || header.getInt32(valueAt(0), little) !== 11) return null;
  const damaged = new Refusal("gridDamaged", { name: source.name });
  const seconds = SECONDS_IN[textAt(header, valueAt(3)).toUpperCase()];
  if (!seconds) throw damaged;

  const parts: NodeSource[] = [];
  let offset = HEADER;
  for (let left = header.getInt32(valueAt(2), little); left > 0; left--) {
    if (offset + HEADER > source.size) throw damaged;
    const part = await viewOf(source, offset, HEADER);
    const degrees = (record: number) => (part.getFloat64(valueAt(record), little) * seconds) / 3600;
    const [south, north, east, west] = [degrees(4), degrees(5), -degrees(6), -degrees(7)];
    const [stepNorth, stepEast] = [degrees(8), degrees(9)];
    const size = {
      columns: Math.round((east - west) / stepEast) + 1,
      rows: Math.round((north - south) / stepNorth) + 1,
    };
    const lattice = { west, south, stepEast, stepNorth, ...size };
    const count = part.getInt32(valueAt(10), little);
    const start = offset + HEADER;
    offset = start + count * RECORD;
    if (!isLatticeOnEarth(lattice) || count !== size.columns * size.rows || offset > source.size) throw damaged;

    const read = async ({ column, row, columns, rows }: Window) => {
      const bands: [number[], number[]] = [[], []];
      for (let r = row; r < row + rows; r++) {
        const view = await viewOf(
          source,
          start + ((r + 1) * size.columns - column - columns) * RECORD,
          columns * RECORD,
        );
        for (let c = columns - 1; c >= 0; c--) {
          bands[0].push(-view.getFloat32(c * RECORD + 4, little) * seconds);
          bands[1].push(view.getFloat32(c * RECORD, little) * seconds);
        }
      }
      return bands;
    };
    parts.push({ lattice, read });
  }
  const axes = { from: header.getFloat64(valueAt(7), little), to: header.getFloat64(valueAt(9), little) };
  return { kind: "shift", parts, axes };
}
