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
  version: 1;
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
}

/** In characters, of a PROJ string, WKT or a saved system. */
export const LONGEST_DEFINITION = 20_000;
