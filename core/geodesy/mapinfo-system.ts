import { systemOfDefinition } from "./catalogue-match.ts";
import { NAMED_ELLIPSOIDS, WGS84_ELLIPSOID } from "./ellipsoids.ts";
import { checkShiftValues, withRotationsReversed } from "./helmert.ts";
import { numberOf } from "./proj-string.ts";
import { badParameter, completeProjection } from "./projection.ts";
import { Refusal } from "./refusal.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";
import { METRES_PER_UNIT } from "./units.ts";

/** A `CoordSys` clause, or a line of MAPINFOW.PRJ, which starts with a name. Russian regional grids come as these. */
export const MAPINFO_START = /^(?:coordsys\s+earth\s+projection\s|"([^"]*)"\s*,)/i;

const CONIC = ["lon_0", "lat_0", "lat_1", "lat_2", "x_0", "y_0"];
const CENTRED = ["lon_0", "lat_0", "x_0", "y_0"];

/**
 * All by MapInfo's numbers. A method comes with the parameters that follow its unit. Methods 7, 29, 31 and 32 are left
 * out on purpose: GDAL writes their usual grids with a wrong datum, or without a parameter that they need.
 */
const METHODS = new Map<number, [method: string, parameters: string[]]>([
  [1, ["longlat", []]],
  [3, ["lcc", CONIC]],
  [8, ["tmerc", ["lon_0", "lat_0", "k", "x_0", "y_0"]]],
  [9, ["aea", CONIC]],
  [10, ["merc", ["lon_0"]]],
  [25, ["somerc", CENTRED]],
  [27, ["poly", CENTRED]],
  [30, ["cass", CENTRED]],
]);
/** The datum of Web Mercator, which is WGS 84 projected as a sphere. */
const WEB_DATUM = 157;
/** Its longitudes count from Paris, which lies this many degrees east. */
const [PARIS_DATUM, PARIS] = [1002, 2.33722917];
const ELLIPSOIDS = new Map([
  [0, "GRS80"],
  [3, "krass"],
  [4, "intl"],
  [7, "clrk66"],
  [9, "airy"],
  [10, "bessel"],
  [28, "WGS84"],
  [30, "clrk80ign"],
  [56, "GSK2011"],
  [57, "PZ90"],
]);
const DATUMS = new Map([
  [28, { names: ["ED50"], ellipsoid: 4, shift: null }],
  [33, { names: [], ellipsoid: 0, shift: null }],
  [62, { names: ["NAD27"], ellipsoid: 7, shift: null }],
  [74, { names: ["NAD83"], ellipsoid: 0, shift: null }],
  [79, { names: ["OSGB36"], ellipsoid: 9, shift: null }],
  [104, { names: ["WGS 84"], ellipsoid: 28, shift: null }],
  [115, { names: ["ETRS89"], ellipsoid: 0, shift: null }],
  [116, { names: ["GDA94"], ellipsoid: 0, shift: null }],
  [117, { names: ["NZGD2000"], ellipsoid: 0, shift: null }],
  [152, { names: ["JGD2000"], ellipsoid: 0, shift: null }],
  [154, { names: ["Beijing 1954"], ellipsoid: 3, shift: null }],
  [WEB_DATUM, { names: ["WGS 84"], ellipsoid: 28, shift: null }],
  [158, { names: ["CH1903+"], ellipsoid: 10, shift: null }],
  [1000, { names: ["DHDN"], ellipsoid: 10, shift: null }],
  [PARIS_DATUM, { names: ["NTF (Paris)"], ellipsoid: 30, shift: null }],
  [1003, { names: ["CH1903"], ellipsoid: 10, shift: null }],
  [1012, { names: ["PZ-90"], ellipsoid: 57, shift: null }],
  [1019, { names: ["BD72"], ellipsoid: 4, shift: null }],
  [1028, { names: ["GDA2020"], ellipsoid: 0, shift: null }],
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
  const [method, names = []] = METHODS.get(type) ?? METHODS.get(type - WITH_BOUNDS) ?? [];
  if (!method) throw new Refusal("systemUnsupportedMethod", { method: `MapInfo Projection ${type}` });
  if (!METHODS.has(type)) fields.splice(-4);

  const datumNumber = number("Datum");
  const length = OWN_DATUMS.get(datumNumber);
  const datum = length
    ? { names: [], ellipsoid: number("Ellipsoid"), shift: Array.from({ length }, () => number("towgs84")) }
    : DATUMS.get(datumNumber);
  if (!datum) throw new Refusal("systemMapInfoDatum", { datum: String(datumNumber) });
  const isWeb = datumNumber === WEB_DATUM && method === "merc";
  const ellipsoid = isWeb
    ? { a: WGS84_ELLIPSOID.a, inverseFlattening: 0 }
    : NAMED_ELLIPSOIDS.get(ELLIPSOIDS.get(datum.ellipsoid) ?? "");
  if (!ellipsoid) throw badParameter("Ellipsoid", datum.ellipsoid);
  const primeMeridian = length === 7 ? number("pm") : datumNumber === PARIS_DATUM ? PARIS : 0;

  const unitName = method === "longlat" ? "m" : next("Units");
  const unit = UNITS.get(unitName.toLowerCase());
  if (!unit) throw new Refusal("systemUnsupportedUnit", { unit: unitName.slice(0, 60) });
  const valueOf = (parameter: string) => number(parameter) * (/^[xy]_0$/.test(parameter) ? METRES_PER_UNIT[unit] : 1);
  const parameters = Object.fromEntries(names.map((parameter) => [parameter, valueOf(parameter)]));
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
