import type { SqlDatabase, SqlValue } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { VectorFile, VectorLayer, VectorReader } from "#core/formats/vector-reader.ts";
import { cutShort, damaged, viewOf } from "#core/formats/vector/binary.ts";
import { numberText } from "#core/formats/vector/columns.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnType } from "#core/survey/columns.ts";
import { geometryOf } from "./read-wkb.ts";

const CATALOGUE = ["gpkg_contents", "gpkg_geometry_columns", "gpkg_spatial_ref_sys"];

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;
const textOf = (value: SqlValue | undefined) =>
  typeof value === "number" ? numberText(value) : value instanceof Uint8Array ? "" : String(value ?? "");
const typeOf = (declared: string): ColumnType =>
  /^(?:\w*INT(?:EGER)?|REAL|DOUBLE|FLOAT|NUMERIC)\b/i.test(declared)
    ? "number"
    : /^DATE/i.test(declared)
      ? "date"
      : "text";

/** Ids 0 and -1 say that there is none. A definition outranks its code, since only its numbers can be checked. */
function systemOf(database: SqlDatabase, id: SqlValue): Promise<Stated> | Stated {
  const hasWkt2 =
    [...database.rows("select 1 from pragma_table_info('gpkg_spatial_ref_sys') where name = 'definition_12_063'")]
      .length > 0;
  const sql = `select organization, organization_coordsys_id, definition, ${hasWkt2 ? "definition_12_063" : "''"} from gpkg_spatial_ref_sys where srs_id = ?`;
  const [organization = "", code, ...definitions] = [...database.rows(sql, id)][0]?.map(textOf) ?? [];
  if (Number(id) <= 0 || definitions.some((text) => /^\w+\["Undefined SRS"/.test(text))) return {};
  const written = definitions.filter((text) => text.trim().toLowerCase() !== "undefined");
  return statedSystem(...written.toReversed(), organization.toUpperCase() === "EPSG" ? code : undefined);
}

function readTable(
  database: SqlDatabase,
  name: string,
  geometryColumn: string,
  tallies: Tallies,
): VectorLayer["table"] {
  const declared = [...database.rows("select name, type, pk from pragma_table_info(?)", name)].map(
    (row) => row.map(textOf) as [string, string, string],
  );
  const isGeometry = (column: string) => column.toLowerCase() === geometryColumn.toLowerCase();
  if (!declared.some(([column]) => isGeometry(column))) throw new RangeError("no geometry column");
  // The row's number is the format's own, but a key under another name may be the user's.
  const columns = declared.filter(
    ([column, , key]) => !isGeometry(column) && !(key !== "0" && /^(?:ogc_)?fid(?:_?\d+)?$/i.test(column)),
  );
  const draft = new LayerDraft(tallies);
  for (const [column, type] of columns) draft.addColumn(column, typeOf(type));
  const flags = columns.map(([, type]) => /^BOOL/i.test(type));

  const list = [geometryColumn, ...columns.map(([column]) => column)].map(quoted).join(", ");
  for (const [blob, ...cells] of database.rows(`select ${list} from ${quoted(name)}`)) {
    const values = cells.map((cell, at) => {
      if (cell instanceof Uint8Array)
        tallies.add("binaryValuesLeftOut", "warning", undefined, { column: columns[at]![0] });
      return flags[at] && typeof cell === "bigint" ? String(cell !== 0n) : textOf(cell);
    });
    let geometry;
    try {
      geometry = blob instanceof Uint8Array ? geometryOf(blob) : { parts: [], hasMeasures: false };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      draft.skip("badCoordinates");
      continue;
    }
    if (geometry.hasMeasures) tallies.add("measuresLeftOut", "info");
    draft.add(geometry.parts, values);
  }
  return draft.finish();
}

async function readLayers(database: SqlDatabase, onProgress?: (fraction: number) => void): Promise<VectorFile> {
  // A view or a virtual table is a program, which may never end.
  const stored = new Set(
    [...database.rows("select lower(name) from sqlite_master where type = 'table' and rootpage > 0")].map(
      ([name]) => name,
    ),
  );
  const isStored = (name: string) => stored.has(name.replaceAll(/[A-Z]/g, (letter) => letter.toLowerCase()));
  if (!isStored("gpkg_contents")) throw new Refusal("notThisFormat", { format: "GeoPackage" });
  const listed = CATALOGUE.every(isStored)
    ? [...database.rows("select table_name, column_name, srs_id from gpkg_geometry_columns order by rowid")]
    : [];
  const tables = listed.filter(([name]) => isStored(textOf(name)));
  if (tables.length > READ_LIMITS.layers) throw new Refusal("tooManyLayers", { limit: READ_LIMITS.layers });

  const tallies = new Tallies();
  const read = new Set(tables.map(([name]) => textOf(name).toLowerCase()));
  for (const name of [...database.rows("select table_name from gpkg_contents")].map(([each]) => textOf(each)))
    if (!read.has(name.toLowerCase()) && name !== "layer_styles")
      tallies.add("tablesLeftOut", "warning", undefined, { name });
  const layers: VectorLayer[] = [];
  for (const [name, column, id] of tables) {
    onProgress?.(layers.length / tables.length);
    layers.push({
      name: textOf(name),
      table: readTable(database, textOf(name), textOf(column), tallies),
      ...(await systemOf(database, id!)),
    });
  }
  return { settings: {}, layers, ...tallies.report() };
}

export const read: VectorReader = async ({ sources: [source], sqlite, onProgress }) => {
  const header = await source.read(0, 100);
  if (!new TextDecoder().decode(header).startsWith("SQLite format 3\0"))
    throw new Refusal("notThisFormat", { format: "GeoPackage" });
  const pageSize = header.length === 100 && viewOf(header).getUint16(16);
  if (!pageSize || source.size % (pageSize === 1 ? 65_536 : pageSize) !== 0) throw cutShort(source.name);
  try {
    return await sqlite!.read(source, (database) => readLayers(database, onProgress));
  } catch (error) {
    const isOfFile =
      error instanceof RangeError ||
      /^SQLITE_(?:CORRUPT|NOTADB|ERROR|FORMAT|TOOBIG)/.test(String((error as { code?: unknown }).code));
    throw isOfFile ? damaged(source.name) : error;
  }
};
