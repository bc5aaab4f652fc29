import type { NodeSource } from "#core/geodesy/grids/cut.ts";
import type { Lattice } from "#core/geodesy/grids/grid.ts";
import type { Source } from "#core/formats/io.ts";

/** A geoid has one band, of metres. A shift has two, of arc seconds east and north. */
export interface GridFile {
  kind: "geoid" | "shift";
  parts: NodeSource[];
  /** The semi-major axes of the ellipsoids that a shift leads from and to, where the file gives them. */
  axes?: { from: number; to: number };
}

export async function viewOf(source: Source, offset: number, length: number): Promise<DataView> {
  const bytes = await source.read(offset, length);
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function isLatticeOnEarth({ west, south, stepEast, stepNorth, columns, rows }: Lattice): boolean {
  const sized = Number.isInteger(columns) && Number.isInteger(rows) && columns >= 2 && rows >= 2;
  const stepped = stepEast > 1e-7 && stepNorth > 1e-7 && (columns - 1) * stepEast <= 361;
  return sized && stepped && Math.abs(west) <= 361 && south >= -91 && south + (rows - 1) * stepNorth <= 91;
}
