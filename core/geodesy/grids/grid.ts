/** Nodes at even steps of degrees. Values run west to east, in rows from south to north. */
export interface Lattice {
  west: number;
  south: number;
  stepEast: number;
  stepNorth: number;
  columns: number;
  rows: number;
}

interface Source {
  name: string;
  /** Of the file that it was cut from. Two cuts of one file count as one grid. */
  sha256: string;
}

/** A geoid model, cut to a site. It is looked up by WGS 84 latitude and longitude. */
export interface Geoid extends Source, Lattice {
  /** Metres of the geoid above the ellipsoid. Null where the model has no value. */
  separations: (number | null)[];
}

/** Arc seconds to add to a longitude (positive east) and to a latitude. */
interface ShiftPatch extends Lattice {
  east: (number | null)[];
  north: (number | null)[];
}

/** An NTv2 grid, cut to a site. It stands in for the datum's shift; its other datum is taken as WGS 84. */
export interface ShiftGrid extends Source {
  /** Whether the file leads to the system's datum, rather than from it. */
  reversed: boolean;
  /** Finest first. The first that holds a point decides. */
  patches: ShiftPatch[];
}

/** In one system, so that it stays small enough to copy with every layer. */
export const MOST_NODES = 10_000;

/** The built-in model has no file of the user's. This is the hash of its name. */
export const EGM96 = { name: "EGM96", sha256: "169e578e703af6fea268492903ef222fb7392a41596a11bfef4bd5ae3bcaf229" };

export const isEgm96 = (geoid: Source): boolean => geoid.sha256 === EGM96.sha256;

/** Of a step: a point on the edge may round to just beyond it. */
const EDGE = 1e-7;

/** Bilinear, as PROJ has it. NaN outside the lattice, or beside a node with no value. */
export function interpolate(lattice: Lattice, values: (number | null)[], longitude: number, latitude: number): number {
  const { west, south, stepEast, stepNorth, columns, rows } = lattice;
  const turns = Math.floor((longitude - west + EDGE * stepEast) / 360);
  const x = (longitude - west - 360 * turns) / stepEast;
  const y = (latitude - south) / stepNorth;
  if (!(x <= columns - 1 + EDGE && y >= -EDGE && y <= rows - 1 + EDGE)) return NaN;
  const column = Math.max(0, Math.min(Math.floor(x), columns - 2));
  const row = Math.max(0, Math.min(Math.floor(y), rows - 2));
  const u = x - column;
  const v = y - row;
  const at = row * columns + column;
  return (
    weighted(values[at], (1 - u) * (1 - v)) +
    weighted(values[at + 1], u * (1 - v)) +
    weighted(values[at + columns], (1 - u) * v) +
    weighted(values[at + columns + 1], u * v)
  );
}

const weighted = (value: number | null | undefined, weight: number) =>
  (value ?? (Math.abs(weight) <= EDGE ? 0 : NaN)) * weight;
