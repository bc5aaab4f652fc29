import { type Field, fieldsOf } from "#core/formats/export/fields.ts";
import { geometryAt, type Path, typeName } from "#core/formats/export/geometry.ts";
import { WEB_LOOK_FIELDS } from "#core/formats/export/look-fields.ts";
import { countRows, hasSomeHeights, lookNotes, textNotes } from "#core/formats/export/losses.ts";
import { writeUtf8 } from "#core/formats/export/text-output.ts";
import type { OutputLayer, Writer } from "#core/formats/writer.ts";
import { sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import { textAt } from "#core/survey/text-column.ts";

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

function valueOf(cell: string, type: Field["type"]): string {
  if (type === "text") return JSON.stringify(cell);
  if (cell === "") return "null";
  if (type === "date" || type === "datetime") return `"${cell}"`;
  return JSON_NUMBER.test(cell) ? cell : String(Number(cell));
}

function geometryOf({ table, digitsAt }: OutputLayer, row: number): string {
  const position = (at: number) => {
    const { east, north, height } = digitsAt(at);
    return `[${east},${north}${height && ","}${height}]`;
  };
  const { kind, parts } = geometryAt(table, row);
  const path = (vertices: Path) => `[${vertices.map(position).join(",")}]`;
  const bodies = parts.map((part) =>
    kind === "point" ? position(part[0]![0]!) : kind === "line" ? path(part[0]!) : `[${part.map(path).join(",")}]`,
  );
  const multi = parts.length > 1;
  return `{"type":"${typeName(kind, multi)}","coordinates":${multi ? `[${bodies.join(",")}]` : bodies[0]}}`;
}

/** The member of the 2008 specification, which RFC 7946 withdrew. */
async function legacyCrs(system: CoordinateSystem | null): Promise<{ member: string; notes: Note[] }> {
  if (system?.epsg === WGS84.epsg) return { member: "", notes: [] };
  const { statedSystem } = await import("#core/formats/export/stated-system.ts");
  const { epsg, wkt, notes } = statedSystem(system);
  const name = epsg ? `urn:ogc:def:crs:EPSG::${epsg}` : wkt;
  return {
    member: `"crs":${JSON.stringify({ type: "name", properties: { name } })},`,
    notes: system && sameCoordinates(system, WGS84) ? notes : [{ code: "exportLegacyCrs", level: "warning" }, ...notes],
  };
}

/** RFC 7946, a feature to a line. Numbers are written as text, since `JSON.stringify` would drop their last zeros. */
export const write: Writer = async (request) => {
  const { layers, coordinates, system, onFeature } = request;
  const { fields, notes } = fieldsOf(layers, coordinates, WEB_LOOK_FIELDS);
  const keys = fields.map(({ name }, i) => `${i > 0 ? "," : ""}${JSON.stringify(name)}:`);
  const crs = await legacyCrs(system);

  function* pieces() {
    yield `{"type":"FeatureCollection",${crs.member}"features":[`;
    let separator = "\n";
    for (const [nth, layer] of layers.entries()) {
      for (let row = 0; row < layer.table.count; row++) {
        let properties = "";
        for (const [i, { columns, type, ofLook }] of fields.entries()) {
          const cell = columns[nth] ? textAt(columns[nth], row) : "";
          if (cell || !ofLook) properties += keys[i]! + valueOf(cell, type);
        }
        yield `${separator}{"type":"Feature","geometry":${geometryOf(layer, row)},"properties":{${properties}}}`;
        separator = ",\n";
        onFeature();
      }
    }
    yield "\n]}\n";
  }
  await writeUtf8(request, pieces());
  return [
    ...crs.notes,
    ...notes,
    ...countRows(layers, "exportMixedHeights", "warning", hasSomeHeights),
    ...textNotes(layers),
    ...lookNotes(layers, "pictures", "symbols", "dashes"),
  ];
};
