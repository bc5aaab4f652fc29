import { systemOfDefinition } from "./catalogue-match.ts";
import { NAMED_ELLIPSOIDS } from "./ellipsoids.ts";
import { checkShiftValues, withRotationsReversed } from "./helmert.ts";
import { numberOf } from "./proj-string.ts";
import { badParameter, completeProjection } from "./projection.ts";
import { Refusal } from "./refusal.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";
import { METRES_PER_UNIT } from "./units.ts";

/** A `CoordSys` clause, or a line of MAPINFOW.PRJ, which starts with a name. Russian regional grids come as these. */
export const MAPINFO_START = /^(?:coordsys\s+earth\s+projection\s|"([^"]*)"\s*,)/i;

/** All by MapInfo's numbers. */
const METHODS = new Map([
  [1, "longlat"],
  [8, "tmerc"],
]);
const ELLIPSOIDS = new Map([
  [0, "GRS80"],
  [3, "krass"],
  [4, "intl"],
  [10, "bessel"],
  [28, "WGS84"],
  [56, "GSK2011"],
]);
const DATUMS = new Map([
  [104, { names: ["WGS 84"], ellipsoid: 28, shift: null }],
  [1001, { names: ["Pulkovo 1942"], ellipsoid: 3, shift: [24, -123, -94, -0.02, 0.25, 0.13, 1.1] }],
]);
/** How many shift values follow the ellipsoid of a datum that is spelt out. */
const OWN_DATUMS = new Map([
  [999, 3],
  [9999, 7],
]);
const UNITS = new Map<string, LengthUnit>([
  ["m", "metre"],
  ["7", "metre"],
  ["ft", "foot"],
  ["3", "foot"],
  ["survey ft", "us-foot"],
  ["8", "us-foot"],
]);
/** Added to the projection's number when a line of MAPINFOW.PRJ ends with four bounds. */
const WITH_BOUNDS = 2000;

export function systemOfMapInfo(text: string): CoordinateSystem {
  if (/\baffine\s+units\b/i.test(text)) throw new Refusal("systemUnsupportedParameter", { parameter: "Affine" });
  const [start, name] = MAPINFO_START.exec(text)!;
  // Bounds only set how finely MapInfo stores coordinates.
  const [clause = ""] = text.slice(start.length).split(/\bbounds\s*\(/i);
  const fields = clause.split(",").map((field) => field.trim().replaceAll('"', ""));
  const next = (parameter: string) => {
    const field = fields.shift();
    if (!field) throw new Refusal("systemMissingParameter", { parameter });
    return field;
  };
  const number = (parameter: string) => numberOf(parameter, next(parameter));

  const type = number("Projection");
  const method = METHODS.get(type) ?? METHODS.get(type - WITH_BOUNDS);
  if (!method) throw new Refusal("systemUnsupportedMethod", { method: `MapInfo Projection ${type}` });
  if (!METHODS.has(type)) fields.splice(-4);

  const datumNumber = number("Datum");
  const length = OWN_DATUMS.get(datumNumber);
  const datum = length
    ? { names: [], ellipsoid: number("Ellipsoid"), shift: Array.from({ length }, () => number("towgs84")) }
    : DATUMS.get(datumNumber);
  if (!datum) throw new Refusal("systemMapInfoDatum", { datum: String(datumNumber) });
  const ellipsoid = NAMED_ELLIPSOIDS.get(ELLIPSOIDS.get(datum.ellipsoid) ?? "");
  if (!ellipsoid) throw badParameter("Ellipsoid", datum.ellipsoid);
  const primeMeridian = length === 7 ? number("pm") : 0;

  const unitName = method === "longlat" ? "m" : next("Units");
  const unit = UNITS.get(unitName.toLowerCase());
  if (!unit) throw new Refusal("systemUnsupportedUnit", { unit: unitName.slice(0, 60) });
  const metres = (parameter: string) => number(parameter) * METRES_PER_UNIT[unit];
  const parameters: Record<string, number> =
    method === "longlat"
      ? {}
      : { lon_0: number("lon_0"), lat_0: number("lat_0"), k: number("k"), x_0: metres("x_0"), y_0: metres("y_0") };
  if (fields.length > 0) throw new Refusal("systemUnsupportedParameter", { parameter: fields.join().slice(0, 60) });

  const axes = { westward: false, southward: false };
  return systemOfDefinition({
    name: name?.trim() || null,
    code: null,
    projection: completeProjection({ method, parameters, flags: [], ellipsoid, primeMeridian, ...axes }),
    unit,
    datumNames: datum.names,
    // MapInfo's rotations follow the coordinate-frame convention.
    shift: datum.shift && withRotationsReversed(checkShiftValues(datum.shift)),
  });
}
