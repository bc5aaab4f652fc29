import { ByteWriter } from "#core/formats/export/byte-writer.ts";
import { type Field, fieldsOf, type FieldType } from "#core/formats/export/fields.ts";
import { heightsOf, kindOf, typeName } from "#core/formats/export/geometry.ts";
import { TABLE_LOOK_FIELDS } from "#core/formats/export/look-fields.ts";
import { countRows, hasSomeHeights, tableLosses } from "#core/formats/export/losses.ts";
import { boxOf, isMulti, someRow, splitLayer } from "#core/formats/export/split-layer.ts";
import { statedSystem } from "#core/formats/export/stated-system.ts";
import { Tally } from "#core/formats/export/tally.ts";
import { createNamer } from "#core/formats/export/unique-names.ts";
import type { SqlDatabase, SqlValue } from "#core/formats/io.ts";
import type { Writer, WriteRequest } from "#core/formats/writer.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { geometryBlob } from "./write-geometry.ts";
import { createSchema, OWN_SYSTEM, UNDEFINED_DEGREES, UNDEFINED_GRID } from "./write-schema.ts";

const SQL_TYPES: Record<FieldType, string> = {
  text: "TEXT",
  integer: "INTEGER",
  real: "REAL",
  date: "DATE",
  datetime: "DATETIME",
};
/** SQLite's 2,000 columns, less the id and the geometry. */
const MOST_FIELDS = 1998;

const identifier = (name: string) => `"${name.replaceAll('"', '""').replaceAll("\0", " ")}"`;

function valueReader({ type, columns }: Field): (row: number) => SqlValue {
  const cellAt = bulkReader(columns[0]!);
  if (type === "text") return cellAt;
  const convert = type === "integer" ? BigInt : type === "real" ? Number : String;
  return (row) => (cellAt(row) === "" ? null : convert(cellAt(row)));
}

function writeTable(
  database: SqlDatabase,
  name: string,
  table: FeatureTable,
  srsId: number,
  request: WriteRequest,
): Note[] {
  const { fields, notes } = fieldsOf([{ name, table }], request.coordinates, TABLE_LOOK_FIELDS, ["fid", "geom"]);
  const leftOut = new Tally("exportAttributesLeftOut");
  for (const field of fields.splice(MOST_FIELDS)) leftOut.add(field.name);
  const multi = someRow(table, isMulti);
  const type = typeName(table.count > 0 ? kindOf(table, 0) : "point", multi).toUpperCase();
  const someFlat = someRow(table, (_, row) => heightsOf(table, row) === "none");
  const someWithZ = someRow(table, (_, row) => heightsOf(table, row) !== "none");

  const columns = fields.map((field) => `${identifier(field.name)} ${SQL_TYPES[field.type]}`).join(", ");
  database.exec(
    `CREATE TABLE ${identifier(name)} (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom ${type}, ${columns})`,
  );
  database.prepare(
    "INSERT INTO gpkg_contents (table_name, data_type, identifier, min_x, min_y, max_x, max_y, srs_id) VALUES (?, 'features', ?, ?, ?, ?, ?, ?)",
  )(name, name, ...(table.count > 0 ? boxOf(table) : [null, null, null, null]), srsId);
  // Heights are forbidden (0), required (1) or optional (2).
  const z = someWithZ ? (someFlat ? 2 : 1) : 0;
  database.prepare("INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', ?, ?, ?, 0)")(name, type, srsId, z);

  const insert = database.prepare(`INSERT INTO ${identifier(name)} VALUES (NULL, ?${", ?".repeat(fields.length)})`);
  const [out, readers] = [new ByteWriter(), fields.map(valueReader)];
  for (let row = 0; row < table.count; row++) {
    insert(geometryBlob(out, table, row, srsId, multi), ...readers.map((read) => read(row)));
    request.onFeature();
  }
  return [...notes, ...leftOut.notes()];
}

/** A table for each layer and type of geometry, since ArcGIS reads no table of mixed types. */
export const write: Writer = async (request) => {
  const { layers, system, coordinates, sqlite, sink } = request;
  if (!sqlite) throw new Error("A GeoPackage needs SQLite.");
  const { epsg, wkt, notes } = statedSystem(system);
  const srsId = system ? (epsg ?? OWN_SYSTEM) : coordinates === "grid" ? UNDEFINED_GRID : UNDEFINED_DEGREES;
  const nameFor = createNamer();
  const renamed = new Tally("exportLayersRenamed", "info");

  await sqlite.write(sink, (database) => {
    createSchema(database, srsId, system?.name ?? "", wkt);
    database.exec("BEGIN");
    for (const layer of layers) {
      const pieces = splitLayer(layer, (table, row) => `${kindOf(table, row)}s`);
      const stem = layer.name.replace(/\p{Cc}/gu, " ").replace(/^(?=gpkg|sqlite|rtree|$)/i, "_");
      const names = pieces.map(({ key }) => nameFor(pieces.length > 1 ? `${stem}_${key}` : stem));
      if (pieces.length > 1)
        notes.push({ code: "exportLayerSplit", level: "info", params: { layer: layer.name, names: names.join(", ") } });
      else if (names[0] !== layer.name) renamed.add(`${layer.name} → ${names[0]}`);
      pieces.forEach(({ table }, i) => notes.push(...writeTable(database, names[i]!, table, srsId, request)));
    }
    database.exec("COMMIT");
  });
  return [
    ...notes,
    ...renamed.notes(),
    ...countRows(layers, "exportHeightsAsNaN", "warning", hasSomeHeights),
    ...tableLosses(layers),
  ];
};
