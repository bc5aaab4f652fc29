import Database from "better-sqlite3";
import { type Ellipsoid, ellipsoidOfAxes } from "#core/geodesy/ellipsoids.ts";
import type { Area } from "#core/geodesy/system.ts";

export interface Extent {
  name: string;
  description: string;
  area: Area;
}

export interface EpsgDatum {
  code: number;
  /** That of its first geographic system, which is shorter and better known than the datum's own. */
  name: string;
  aliases: string[];
  ellipsoid: Ellipsoid;
  extent: Extent;
}

export interface EpsgSystem {
  code: number;
  name: string;
  aliases: string[];
  type: string;
  deprecated: number;
  datum: EpsgDatum;
  extent: Extent;
  /** Metres or radians in the unit of its first axis. */
  unitFactor: number | null;
}

/** Translations and pivot in metres, rotations in radians, scale as a difference from 1. */
export interface EpsgHelmert {
  code: number;
  name: string;
  method: number;
  source: EpsgDatum;
  target: EpsgDatum;
  accuracy: number | null;
  superseded: number;
  extent: Extent;
  translation: number[];
  rotation: number[];
  scale: number;
  pivot: number[];
}

const LATITUDE_LONGITUDE_DEGREES = 6422;
const GREENWICH = 8901;
const LONGITUDE_ROTATION = 9601;
const WORLD: Extent = { name: "World", description: "World.", area: [-180, -90, 180, 90] };

const factor = (column: string) =>
  `(select conv_factor from unit_of_measure where auth_name = 'EPSG' and code = ${column})`;
const firstAxis = (table: string) =>
  `axis on axis.coordinate_system_auth_name = 'EPSG' and axis.coordinate_system_order = 1
   and axis.coordinate_system_code = ${table}.coordinate_system_code`;

function openEpsg(path: string) {
  const database = new Database(path, { readonly: true });
  const all = <Row>(sql: string) => database.prepare<[], Row>(sql).all();

  const aliases = new Map<string, string[]>();
  for (const { key, name } of all<{ key: string; name: string }>(
    `select table_name || code as key, alt_name as name from alias_name where auth_name = 'EPSG'
     order by source <> 'ESRI', alt_name`,
  )) {
    aliases.set(key, [...(aliases.get(key) ?? []), name]);
  }
  const aliasesOf = (table: string, code: number) => aliases.get(table + code) ?? [];

  // Where an object has several uses, the last row stays: the first that EPSG gave it.
  const extents = new Map(
    all<{ key: string; name: string; description: string; area: string }>(
      `select object_table_name || object_code as key, name, description,
              json_array(west_lon, south_lat, east_lon, north_lat) as area
       from usage join extent on extent.auth_name = extent_auth_name and extent.code = extent_code
       where object_auth_name = 'EPSG' and west_lon is not null order by usage.rowid desc`,
    ).map(({ key, name, description, area }) => [key, { name, description, area: JSON.parse(area) as Area }]),
  );
  const extentOf = (table: string, code: number) => extents.get(table + code) ?? WORLD;
  return { all, aliasesOf, extentOf };
}

type Epsg = ReturnType<typeof openEpsg>;

function readDatums({ all, aliasesOf, extentOf }: Epsg) {
  // A datum that differs from another by its prime meridian alone, such as NTF (Paris), is that other datum.
  // A rotation by any other angle is a real shift: Tokyo 1892 lies 10.405″ from Tokyo.
  const onGreenwich = new Map(
    all<{ source: number; target: number }>(
      `select s.datum_code as source, t.datum_code as target from other_transformation o
       join geodetic_crs s on s.auth_name = 'EPSG' and s.code = o.source_crs_code
       join geodetic_crs t on t.auth_name = 'EPSG' and t.code = o.target_crs_code
       join geodetic_datum d on d.auth_name = 'EPSG' and d.code = t.datum_code
       join geodetic_datum own on own.auth_name = 'EPSG' and own.code = s.datum_code
       join prime_meridian m on m.auth_name = 'EPSG' and m.code = own.prime_meridian_code
       where o.auth_name = 'EPSG' and o.method_code = ${LONGITUDE_ROTATION} and d.prime_meridian_code = ${GREENWICH}
         and o.param1_value = m.longitude and o.param1_uom_code = m.uom_code`,
    ).map(({ source, target }) => [source, target]),
  );

  const datums = new Map<number, EpsgDatum>();
  type DatumRow = { code: number; crs: number; name: string; title: string; a: number; b: number; rf: number | null };
  const datumRows = all<DatumRow>(
    `select d.code, g.code as crs, trim(g.name) as name, d.name as title, e.inv_flattening as rf,
            e.semi_major_axis * ${factor("e.uom_code")} as a, e.semi_minor_axis * ${factor("e.uom_code")} as b
     from geodetic_crs g join geodetic_datum d on d.auth_name = 'EPSG' and d.code = g.datum_code
     join ellipsoid e on e.auth_name = 'EPSG' and e.code = d.ellipsoid_code where g.auth_name = 'EPSG'
     order by d.prime_meridian_code <> ${GREENWICH}, g.deprecated, g.type <> 'geographic 2D', g.code`,
  );
  for (const { code, crs, name, title, a, b, rf } of datumRows) {
    const taken = [...datums.values()].some((other) => other.name === name);
    const datum = datums.get(onGreenwich.get(code) ?? code) ?? {
      code,
      name: taken ? `${name} (EPSG:${code})` : name,
      aliases: [],
      ellipsoid: rf === null ? ellipsoidOfAxes(a, b) : { a, inverseFlattening: rf },
      extent: extentOf("geodetic_crs", crs),
    };
    datum.aliases.push(title, name, ...aliasesOf("geodetic_datum", code), ...aliasesOf("geodetic_crs", crs));
    datums.set(code, datum);
  }
  return { datums, onGreenwich };
}

type Datums = ReturnType<typeof readDatums>;

function readSystems({ all, aliasesOf, extentOf }: Epsg, { datums }: Datums): EpsgSystem[] {
  type SystemRow = Omit<EpsgSystem, "datum" | "extent" | "aliases"> & { datum: number; source: string };
  return all<SystemRow>(
    `select g.code as code, trim(g.name) as name, g.type, g.deprecated, g.datum_code as datum,
            'geodetic_crs' as source, ${factor("axis.uom_code")} as unitFactor
     from geodetic_crs g join ${firstAxis("g")} where g.auth_name = 'EPSG'
     union all
     select p.code, trim(p.name), 'projected', p.deprecated, g.datum_code, 'projected_crs', ${factor("axis.uom_code")}
     from projected_crs p join ${firstAxis("p")}
     join geodetic_crs g on g.auth_name = 'EPSG' and g.code = p.geodetic_crs_code where p.auth_name = 'EPSG'
     order by code`,
  ).map(({ source, datum, ...row }): EpsgSystem => ({
    ...row,
    datum: datums.get(datum)!,
    extent: extentOf(source, row.code),
    aliases: aliasesOf(source, row.code),
  }));
}

function readHelmerts({ all, extentOf }: Epsg, { datums, onGreenwich }: Datums): EpsgHelmert[] {
  const triple = (prefix: string, unit: string) =>
    `json_array(${["x", "y", "z"].map((axis) => `coalesce(${prefix}${axis} * ${factor(unit)}, 0)`).join()})`;
  const inDegrees = (alias: string, column: string) =>
    `geodetic_crs ${alias} on ${alias}.auth_name = 'EPSG' and ${alias}.code = ${column}
     and ${alias}.coordinate_system_code = ${LATITUDE_LONGITUDE_DEGREES}`;
  type HelmertRow = Pick<EpsgHelmert, "code" | "name" | "method" | "accuracy" | "superseded" | "scale"> &
    Record<"source" | "target", number> &
    Record<"translation" | "rotation" | "pivot", string>;
  return all<HelmertRow>(
    `select h.code, h.name, method_code as method, s.datum_code as source, t.datum_code as target,
            nullif(accuracy, 999) as accuracy, ${triple("t", "translation_uom_code")} as translation,
            ${triple("r", "rotation_uom_code")} as rotation, ${triple("p", "pivot_uom_code")} as pivot,
            coalesce(scale_difference * ${factor("scale_difference_uom_code")}, 0) as scale,
            exists(select 1 from supersession where superseded_table_name = 'helmert_transformation'
                   and replacement_table_name = 'helmert_transformation' and superseded_code = h.code
                   and same_source_target_crs) as superseded
     from helmert_transformation h join ${inDegrees("s", "source_crs_code")} join ${inDegrees("t", "target_crs_code")}
     where h.auth_name = 'EPSG' and not h.deprecated`,
  )
    .filter(({ source, target }) => !onGreenwich.has(source) && !onGreenwich.has(target))
    .map((row): EpsgHelmert => ({
      ...row,
      source: datums.get(row.source)!,
      target: datums.get(row.target)!,
      extent: extentOf("helmert_transformation", row.code),
      translation: JSON.parse(row.translation) as number[],
      rotation: JSON.parse(row.rotation) as number[],
      pivot: JSON.parse(row.pivot) as number[],
    }));
}

/** EPSG's part of PROJ's database. */
export function readEpsg(path: string) {
  const epsg = openEpsg(path);
  const { all, aliasesOf, extentOf } = epsg;
  const known = readDatums(epsg);

  const heights = all<{ code: number; name: string; datumCode: number; datum: string; up: number; unitFactor: number }>(
    `select v.code, v.name, d.code as datumCode, d.name as datum, axis.orientation = 'up' as up,
            ${factor("axis.uom_code")} as unitFactor
     from vertical_crs v join ${firstAxis("v")} join vertical_datum d on d.auth_name = 'EPSG' and d.code = v.datum_code
     where v.auth_name = 'EPSG' order by v.code`,
  ).map((row) => ({ ...row, aliases: [row.name, ...aliasesOf("vertical_datum", row.datumCode)] }));

  const compounds = all<{ code: number; name: string; horizontal: number; vertical: number }>(
    `select code, name, horiz_crs_code as horizontal, vertical_crs_code as vertical from compound_crs
     where auth_name = 'EPSG' order by code`,
  ).map((row) => ({ ...row, extent: extentOf("compound_crs", row.code) }));

  const metadata = new Map(all<{ key: string; value: string }>("select * from metadata").map((m) => [m.key, m.value]));
  return {
    epsgVersion: metadata.get("EPSG.VERSION")!,
    projVersion: metadata.get("PROJ.VERSION")!,
    datums: [...new Set(known.datums.values())],
    systems: readSystems(epsg, known),
    helmerts: readHelmerts(epsg, known),
    heights,
    compounds,
  };
}
