import { rowByCode, TABLES } from "./catalogue-data.ts";
import { systemByCode } from "./catalogue.ts";
import datumNames from "./catalogue/datum-names.json" with { type: "json" };
import { definitionOf } from "./definition.ts";
import { type Ellipsoid, sameEllipsoid, WGS84_ELLIPSOID } from "./ellipsoids.ts";
import { sameCoordinates } from "./known-systems.ts";
import { digits, readProjection } from "./proj-string.ts";
import type { Projection } from "./projection.ts";
import { hasRefinedPlan } from "./refinements.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";
import { METRES_PER_UNIT } from "./units.ts";
import { type Dialect, wktMethodOf } from "./write-wkt-projection.ts";

type DatumNames = [datum: string, ellipsoid: string, esriSystem: string, esriDatum: string, esriEllipsoid: string];
const DATUM_NAMES = new Map(Object.entries(datumNames as unknown as Record<string, DatumNames>));

const UNIT_NAMES: Record<Dialect, Record<LengthUnit, string>> = {
  ogc: { metre: "metre", foot: "foot", "us-foot": "US survey foot" },
  esri: { metre: "Meter", foot: "Foot", "us-foot": "Foot_US" },
};

/** WKT 1 readers disagree on how a quotation mark is escaped. */
const quoted = (name: string) => `"${name.replaceAll('"', "'").replace(/\p{Cc}/gu, " ")}"`;
const esriName = (name: string) => name.replace(/[^\p{L}\d]+/gu, "_").replace(/^_|_$/g, "") || "unknown";

function node(keyword: string, name: string, ...parts: (string | number | false | null | undefined)[]): string {
  const given = parts.filter((part) => part || part === 0);
  return `${keyword}[${[quoted(name), ...given.map((part) => (typeof part === "number" ? digits(part) : part))].join(",")}]`;
}

const authority = (code: number | null | undefined) => (code ? node("AUTHORITY", "EPSG", `"${code}"`) : null);
const unitNode = (unit: LengthUnit, dialect: Dialect) => node("UNIT", UNIT_NAMES[dialect][unit], METRES_PER_UNIT[unit]);

/** Krovak's and Cassini's west and south grids: EPSG has their southing first, while our files have east first. */
function isSouthingFirst({ method, westward, southward }: Projection): boolean {
  return method !== "tmerc" && (westward || southward);
}

/** The code that a file may state: EPSG's system must be this very one, with no shift of the user's. */
export function statableCode(system: CoordinateSystem): number | null {
  const listed = system.epsg === null ? undefined : systemByCode(system.epsg);
  if (!listed || !sameCoordinates(listed, system) || isSouthingFirst(readProjection(system.projection))) return null;
  const [own, stated] = [system.height, listed.height];
  if (stated.kind !== "unknown" && (own.kind !== stated.kind || own.datum !== stated.datum)) return null;
  const values = ({ datum: { shift } }: CoordinateSystem) => (shift.kind === "helmert" ? shift.values.join() : "");
  return values(listed) === values(system) ? system.epsg : null;
}

function geographicNode(system: CoordinateSystem, ellipsoid: Ellipsoid, dialect: Dialect, code: number | null): string {
  const { name, shift } = system.datum;
  const { primeMeridian } = readProjection(system.projection);
  const esri = dialect === "esri";
  const row = TABLES.datums.find(([listed]) => listed === name);
  const ownFigure = row && sameEllipsoid({ a: row[1], inverseFlattening: row[2] }, ellipsoid);
  const known = name && primeMeridian === 0 ? DATUM_NAMES.get(name) : undefined;
  const plain = name ?? "unknown";
  const [base, datum, figure] = esri
    ? [known?.[2] ?? `GCS_${esriName(plain)}`, known?.[3] ?? `D_${esriName(plain)}`, known?.[4]]
    : [plain, known?.[0] ?? plain, known?.[1]];

  // Esri's dialect has no shift. One that no code implies is added all the same: GDAL heeds it, and ArcGIS passes it by.
  const unnamedEqual = shift.kind === "equal" && !name && sameEllipsoid(ellipsoid, WGS84_ELLIPSOID);
  const values = shift.kind === "helmert" && !(esri && code) ? shift.values : unnamedEqual ? [] : null;
  const toWgs84 = values && `TOWGS84[${Array.from({ length: 7 }, (_, i) => values[i] ?? 0).join(",")}]`;
  const spheroid = node("SPHEROID", (ownFigure && figure) || "unknown", ellipsoid.a, ellipsoid.inverseFlattening);
  const isWhole = system.kind === "geographic";
  return node(
    "GEOGCS",
    isWhole && !esri ? system.name : base,
    // GDAL drops the shift of a datum that it knows by name, in favour of its own choice.
    node("DATUM", toWgs84 && !code ? (esri ? "D_unknown" : "unknown") : datum, spheroid, toWgs84),
    node("PRIMEM", primeMeridian === 0 ? "Greenwich" : "unknown", primeMeridian),
    node("UNIT", esri ? "Degree" : "degree", "0.0174532925199433"),
    isWhole && !esri && authority(code),
  );
}

function horizontalNode(system: CoordinateSystem, wanted: Dialect, code: number | null): string {
  const projection = readProjection(system.projection);
  const { method, ellipsoid, westward, southward } = projection;
  if (system.kind === "geographic") return geographicNode(system, ellipsoid, wanted, code);

  // Only an AXIS can say that such a grid is turned, and Esri's dialect has none.
  const needsAxes = (westward || southward) && !wktMethodOf(projection, "ogc", false).turned;
  const dialect = needsAxes ? "ogc" : wanted;
  const esri = dialect === "esri";
  const isEqual = system.datum.shift.kind === "equal";
  const auxiliarySphere =
    method === "merc" && isEqual && !ellipsoid.inverseFlattening && ellipsoid.a === WGS84_ELLIPSOID.a;
  const { name, parameters } = wktMethodOf(projection, dialect, auxiliarySphere);
  const inUnit = (label: string, value: number) =>
    /^(false_|easting|northing|height)/i.test(label) ? value / METRES_PER_UNIT[system.unit] : value;
  const row = code ? rowByCode(code) : undefined;
  const title = needsAxes ? `${system.name} (${westward ? "westing" : "easting"} first)` : (row?.[1] ?? system.name);
  // GDAL's way to say what WKT 1 cannot.
  const beyondWkt = auxiliarySphere || ["col_urban", "eqearth", "mod_krovak"].includes(method);
  return node(
    "PROJCS",
    esri ? (row?.[8].find((alias) => /^\w+_\w+$/.test(alias)) ?? esriName(title)) : title,
    geographicNode(system, auxiliarySphere ? WGS84_ELLIPSOID : ellipsoid, dialect, code),
    node("PROJECTION", name),
    ...parameters.map(([label, value]) => node("PARAMETER", label, inUnit(label, value))),
    unitNode(system.unit, dialect),
    needsAxes && (westward ? node("AXIS", "Westing", "WEST") : node("AXIS", "Easting", "EAST")),
    needsAxes && (southward ? node("AXIS", "Southing", "SOUTH") : node("AXIS", "Northing", "NORTH")),
    !esri && beyondWkt && node("EXTENSION", "PROJ4", quoted(`${definitionOf(system)} +wktext`)),
    !esri && authority(code),
  );
}

/** WKT 1, with east first. Heights are stated where they have a datum, or a unit that nothing else implies. */
export function writeWkt(system: CoordinateSystem, dialect: Dialect): string {
  const { kind, name, unit, height } = system;
  // The bare projection would put calibrated or grid-shifted numbers in the wrong place, and look right.
  if (kind === "local" || hasRefinedPlan(system))
    return node("LOCAL_CS", name, node("LOCAL_DATUM", "unknown", 32767), unitNode(unit, "ogc"));
  const code = statableCode(system);
  const compound = TABLES.compounds.find((row) => row[0] === code);
  const flatCode = compound?.[2] ?? (code && rowByCode(code)?.[7] !== "3d" ? code : null);
  const horizontal = horizontalNode(system, dialect, flatCode);
  if (!height.datum && (kind === "projected" || unit === "metre")) return horizontal;

  const datum = height.datum ?? "unknown";
  if (dialect === "esri") {
    const parameters = [node("PARAMETER", "Vertical_Shift", 0), node("PARAMETER", "Direction", 1)];
    return `${horizontal},${node("VERTCS", esriName(datum), node("VDATUM", esriName(datum)), ...parameters, unitNode(unit, dialect))}`;
  }
  const parts = [node("VERT_DATUM", datum, 2005), unitNode(unit, dialect), node("AXIS", "Height", "UP")];
  const vertical = node("VERT_CS", datum, ...parts, authority(compound?.[3]));
  return node("COMPD_CS", name, horizontal, vertical, authority(compound?.[0]));
}
