import type { Area, CoordinateSystem, DatumShift, LengthUnit } from "./system.ts";

/** Why a code that EPSG defines is refused. */
export type Omission = "unit" | "method" | "mismatch" | "geocentric" | "vertical";

/**
 * The generated catalogue. What many systems share is stored once, and referred to by its position in a table.
 * The data is from the EPSG Geodetic Parameter Dataset of IOGP, by way of PROJ's database.
 */
export interface CatalogueTables {
  epsgVersion: string;
  projVersion: string;
  systems: SystemRow[];
  projections: string[];
  /** `shift` is the one that serves the datum's whole area. */
  datums: [name: string, a: number, inverseFlattening: number, shift: number, aliases: string[]][];
  shifts: DatumShift[];
  areas: [name: string, description: string, ...area: Area][];
  heights: [code: number, datum: string, unit: LengthUnit, aliases: string[]][];
  compounds: [code: number, name: string, horizontalCode: number, heightCode: number, area: number][];
  omitted: [code: number, reason: Omission][];
}

export type SystemRow = [
  code: number,
  name: string,
  projection: number,
  unit: LengthUnit,
  datum: number,
  shift: number,
  area: number,
  /** `3d` is latitude, longitude and ellipsoidal height. */
  status: "" | "3d" | "deprecated",
  /** Esri's names, and those that EPSG has used. */
  aliases: string[],
];

const NAME_MARKS = { "": "", "3d": " (3D)", deprecated: " (deprecated)" };

export function areaAt(tables: CatalogueTables, position: number): Area {
  const [, , ...area] = tables.areas[position]!;
  return area;
}

export function systemOfRow(tables: CatalogueTables, row: SystemRow): CoordinateSystem {
  const [code, name, projectionAt, unit, datum, shift, area, status] = row;
  const projection = tables.projections[projectionAt]!;
  return {
    version: 1,
    kind: projection.startsWith("+proj=longlat") ? "geographic" : "projected",
    name: name + NAME_MARKS[status],
    epsg: code,
    projection,
    datum: { name: tables.datums[datum]![0], shift: structuredClone(tables.shifts[shift]!) },
    unit,
    height: { kind: status === "3d" ? "ellipsoidal" : "unknown", datum: null },
    area: areaAt(tables, area),
  };
}
