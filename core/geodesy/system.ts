import type { Calibration } from "./calibration/calibration.ts";
import type { Geoid, ShiftGrid } from "./grids/grid.ts";

export const LENGTH_UNITS = ["metre", "foot", "us-foot"] as const;
export type LengthUnit = (typeof LENGTH_UNITS)[number];

export const HEIGHT_KINDS = ["unknown", "ellipsoidal", "orthometric"] as const;
export type HeightKind = (typeof HEIGHT_KINDS)[number];

/** `[west, south, east, north]` in degrees. West exceeds east across the antimeridian. */
export type Area = [number, number, number, number];

/** How a datum relates to WGS 84. */
export type DatumShift =
  /** WGS 84 itself, or a modern datum that is taken as equal to it. */
  | { kind: "equal"; accuracy: number | null }
  /** 3 or 7 values as `+towgs84` takes them: metres, position-vector arc seconds, ppm. */
  | { kind: "helmert"; values: number[]; accuracy: number | null; name: string | null }
  /** An older datum with no known shift. It is drawn unshifted, always under a warning. */
  | { kind: "unknown" };

/** A self-contained value: a placement copies it, so a catalogue update moves nothing. */
export interface CoordinateSystem {
  /** 2 exactly when it has a calibration, a geoid or a shift grid, which an older reader would ignore. */
  version: 1 | 2;
  /** `local` is a plain grid with no place on Earth. */
  kind: "projected" | "geographic" | "local";
  name: string;
  epsg: number | null;
  /** A PROJ string of the projection and ellipsoid, without unit or datum shift. Empty for a local grid. */
  projection: string;
  /** Systems that share a datum name convert with no shift at all. */
  datum: { name: string | null; shift: DatumShift };
  /** Of grid coordinates and of heights. In a geographic system, of heights alone. */
  unit: LengthUnit;
  height: { kind: HeightKind; datum: string | null };
  /** Where the system is meant to be used. */
  area: Area | null;
  /** Of a projected system only. Set these three by `withRefinements`, which keeps the version true. */
  calibration?: Calibration;
  geoid?: Geoid;
  shiftGrid?: ShiftGrid;
}

/** In characters, of a PROJ string or WKT. */
export const LONGEST_DEFINITION = 20_000;

/** In characters: room for two full grids, even when indented. */
export const LONGEST_SAVED_SYSTEM = 1_000_000;
