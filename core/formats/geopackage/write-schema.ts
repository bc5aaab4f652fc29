import type { SqlDatabase } from "#core/formats/io.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { writeWkt } from "#core/geodesy/write-wkt.ts";

/** The tables that GeoPackage 1.2 requires. Validators compare them with the standard's, column by column. */
const SCHEMA = `
  PRAGMA application_id = 0x47504B47;
  PRAGMA user_version = 10200;
  CREATE TABLE gpkg_spatial_ref_sys (
    srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
    organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
  CREATE TABLE gpkg_contents (
    table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE, description TEXT DEFAULT '',
    last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
    min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id));
  CREATE TABLE gpkg_geometry_columns (
    table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name), column_name TEXT NOT NULL,
    geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id),
    z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));`;

export const UNDEFINED_GRID = -1;
export const UNDEFINED_DEGREES = 0;
/** Clear of EPSG's codes. */
export const OWN_SYSTEM = 100_000;

/** With the three systems that every GeoPackage lists, and the export's own. */
export function createSchema(database: SqlDatabase, srsId: number, name: string, wkt: string): void {
  database.exec(SCHEMA);
  const add = database.prepare("INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?, ?, ?, ?, ?, NULL)");
  add("Undefined Cartesian SRS", UNDEFINED_GRID, "NONE", UNDEFINED_GRID, "undefined");
  add("Undefined geographic SRS", UNDEFINED_DEGREES, "NONE", UNDEFINED_DEGREES, "undefined");
  add(WGS84.name, 4326, "EPSG", 4326, writeWkt(WGS84, "ogc"));
  add(name, srsId, srsId === OWN_SYSTEM ? "NONE" : "EPSG", srsId, wkt);
}
