import { lazily, TABLES } from "./catalogue-data.ts";
import { areaAt, type SystemRow, systemOfRow } from "./catalogue-tables.ts";
import { type Ellipsoid, hasModernFlattening, sameEllipsoid, WGS84_ELLIPSOID } from "./ellipsoids.ts";
import { areaContains, areaWidth, WGS84 } from "./known-systems.ts";
import { nameKey } from "./name-key.ts";
import { readProjection, writeProjection } from "./proj-string.ts";
import { nearlySameProjection, type Projection } from "./projection.ts";
import type { CoordinateSystem, DatumShift, LengthUnit } from "./system.ts";

/** What a PROJ string or WKT says. Only its numbers are trusted: names and codes merely choose among equals. */
export interface Definition {
  name: string | null;
  code: number | null;
  projection: Projection;
  unit: LengthUnit;
  /** The datum's own name first, then that of its geographic system. */
  datumNames: string[];
  /** To WGS 84, as `+towgs84` takes it. */
  shift: number[] | null;
  /** `+nadgrids=@null`: latitudes and longitudes are WGS 84's as they stand. */
  unshifted?: boolean;
  /** WKT 1 may leave out the axes, and then only its code or name tells that a grid counts west and south. */
  axesUnstated?: boolean;
}

const ANONYMOUS = /^$|unknown|unnamed|undefined|notspecified|userdefined|custom/;

const datumsByKey = lazily(() => {
  const positions = new Map<string, number[]>();
  const add = (name: string, i: number) => positions.set(nameKey(name), [...(positions.get(nameKey(name)) ?? []), i]);
  TABLES.datums.forEach(([name], i) => add(name, i));
  TABLES.datums.forEach(([, , , , aliases], i) => aliases.forEach((alias) => add(alias, i)));
  return positions;
});

function ellipsoidOfDatum(position: number): Ellipsoid {
  const [, a, inverseFlattening] = TABLES.datums[position]!;
  return { a, inverseFlattening };
}

const isEqualDatum = (position: number) => TABLES.shifts[TABLES.datums[position]![3]]!.kind === "equal";

/** Every datum that the names may mean. A modern datum keeps its name on a raised ellipsoid or Web Mercator's sphere. */
function datumsNamed({ datumNames, projection: { ellipsoid, method } }: Definition): number[] {
  const fits = (position: number) =>
    sameEllipsoid(ellipsoidOfDatum(position), ellipsoid, 0.1) ||
    (isEqualDatum(position) && (hasModernFlattening(ellipsoid) || (method === "merc" && !ellipsoid.inverseFlattening)));
  // A datum with a name of its own is not overruled by the name of the system around it.
  const name = datumNames.map(nameKey).find((key) => !ANONYMOUS.test(key));
  return (datumsByKey().get(name ?? "") ?? []).filter(fits);
}

const parsedProjections = new Map<number, Projection>();

function rowsWithSameNumbers({ projection, unit }: Definition): SystemRow[] {
  const prefixes = [projection.method, projection.method === "tmerc" ? "utm" : "?"].map((name) => `+proj=${name} `);
  const agrees = TABLES.projections.map((text, i) => {
    if (!prefixes.some((prefix) => text.startsWith(prefix))) return false;
    if (!parsedProjections.has(i)) parsedProjections.set(i, readProjection(text));
    return nearlySameProjection(parsedProjections.get(i)!, projection);
  });
  return TABLES.systems.filter((row) => agrees[row[2]] && row[3] === unit);
}

/** Many datums share UTM and latitude and longitude, so those never tell which one is meant. */
function isDistinctive({ method, parameters }: Projection): boolean {
  return method !== "longlat" && !(parameters.x_0! % 1e6 === 500_000 && parameters.lon_0! % 3 === 0);
}

/** 2 where the definition gives the row's code, 1 where it gives one of its names. */
function claimOn(row: SystemRow, { code, name }: Definition): number {
  const key = nameKey(name ?? "");
  return row[0] === code ? 2 : Number(key !== "" && [row[1], ...row[8]].some((other) => nameKey(other) === key));
}

function withAxesSettled(definition: Definition): Definition {
  if (!definition.axesUnstated) return definition;
  const turned = { ...definition, projection: { ...definition.projection, westward: true, southward: true } };
  return rowsWithSameNumbers(turned).some((row) => claimOn(row, definition) > 0) ? turned : definition;
}

function findRow(definition: Definition, alike: SystemRow[], datums: number[]): SystemRow | undefined {
  const claims = (row: SystemRow) => claimOn(row, definition);
  // EPSG moves grids between the realisations of a modern datum, and older files keep the former one.
  const onDatum = (row: SystemRow) =>
    datums.length === 0 || datums.includes(row[4]) || (isEqualDatum(row[4]) && datums.every(isEqualDatum));
  const anonymous = definition.datumNames.every((name) => ANONYMOUS.test(nameKey(name)));
  const current = alike.filter((row) => row[7] === "");
  const onlyDatum = current.every((row) => row[4] === current[0]![4]);

  const claimed = alike.filter((row) => claims(row) > 0 && onDatum(row));
  const [best] = claimed.sort((a, b) => claims(b) - claims(a) || a[7].length - b[7].length);
  if (best) return best;
  if (datums.length > 0) return current.find((row) => row[4] === datums[0]);
  return anonymous && onlyDatum && isDistinctive(definition.projection) ? current[0] : undefined;
}

/** That of the smallest listed system around the grid's origin, where the origin says where the grid is. */
function shiftOfDatum(datum: number, { parameters, primeMeridian }: Projection): DatumShift {
  const latitude = parameters.lat_0 || parameters.lat_1;
  const longitude = (parameters.lon_0 ?? parameters.lonc ?? NaN) + primeMeridian;
  const width = (row: SystemRow) => areaWidth(areaAt(TABLES, row[6]));
  const [nearest] = TABLES.systems
    .filter((row) => row[4] === datum && latitude && areaContains(areaAt(TABLES, row[6]), longitude, latitude))
    .sort((a, b) => width(a) - width(b));
  return structuredClone(TABLES.shifts[nearest?.[5] ?? TABLES.datums[datum]![3]]!);
}

function statedShift({ shift, unshifted, projection }: Definition): DatumShift | null {
  const none = shift?.every((value) => value === 0) && sameEllipsoid(projection.ellipsoid, WGS84_ELLIPSOID);
  if (unshifted || none) return { kind: "equal", accuracy: null };
  return shift && { kind: "helmert", values: shift, accuracy: null, name: null };
}

function sameShift(stated: DatumShift, listed: DatumShift): boolean {
  if (stated.kind !== "helmert" || listed.kind !== "helmert") return stated.kind === listed.kind;
  // Files round to six or seven digits. Each of these moves a point by under a millimetre.
  const tolerances = [5e-4, 5e-4, 5e-4, 2e-5, 2e-5, 2e-5, 1e-4];
  return tolerances.every((most, i) => Math.abs((stated.values[i] ?? 0) - (listed.values[i] ?? 0)) <= most);
}

function datumOf(definition: Definition, alike: SystemRow[], datum: number | undefined): CoordinateSystem["datum"] {
  const { projection } = definition;
  const stated = statedShift(definition);
  const name = datum === undefined ? null : TABLES.datums[datum]![0];
  if (stated) return { name: name === WGS84.datum.name && stated.kind === "helmert" ? null : name, shift: stated };
  if (datum !== undefined) return { name, shift: shiftOfDatum(datum, projection) };
  // A modern ellipsoid means a modern datum, unless these very numbers are known only on datums that are not.
  const knownOtherwise = alike.length > 0 && !alike.some((row) => isEqualDatum(row[4]));
  const modern = hasModernFlattening(projection.ellipsoid) && !knownOtherwise;
  return { name, shift: modern ? { kind: "equal", accuracy: null } : { kind: "unknown" } };
}

/** The catalogue's system where the numbers are the same, else the definition as it stands. A stated shift always holds. */
export function systemOfDefinition(given: Definition): CoordinateSystem {
  const definition = withAxesSettled(given);
  const alike = rowsWithSameNumbers(definition);
  const datums = datumsNamed(definition);
  const stated = statedShift(definition);
  const withThatShift =
    stated?.kind === "helmert" ? alike.filter((row) => sameShift(stated, TABLES.shifts[row[5]]!)) : [];
  const row = findRow(definition, alike, datums) ?? (datums.length === 0 ? withThatShift[0] : undefined);
  const listed = row && systemOfRow(TABLES, row);
  if (listed && (!stated || sameShift(stated, listed.datum.shift))) return listed;

  const projection = writeProjection(definition.projection);
  return {
    version: 1,
    kind: definition.projection.method === "longlat" ? "geographic" : "projected",
    name: (definition.name ?? projection).slice(0, 255),
    epsg: null,
    projection,
    datum: datumOf(definition, alike, row?.[4] ?? datums[0]),
    unit: definition.unit,
    height: { kind: "unknown", datum: null },
    area: listed?.area ?? null,
  };
}
