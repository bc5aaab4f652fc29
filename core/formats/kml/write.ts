import { type Field, fieldsOf } from "#core/formats/export/fields.ts";
import { isText, kindOf } from "#core/formats/export/geometry.ts";
import { countRows, hasSomeHeights, lookNotes, textNotes } from "#core/formats/export/losses.ts";
import { Tally } from "#core/formats/export/tally.ts";
import { writeUtf8 } from "#core/formats/export/text-output.ts";
import { XML_DECLARATION, xmlTexts } from "#core/formats/export/xml-text.ts";
import type { OutputLayer, Writer, WriteRequest } from "#core/formats/writer.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import type { Note } from "#core/survey/note.ts";
import { textAt } from "#core/survey/text-column.ts";
import { geometryOf, overlayPlace } from "./write-geometry.ts";
import { styleOf } from "./write-styles.ts";

interface Folder {
  rows: number[];
  children: Map<string, Folder>;
}

/** Deeper names stay joined by slashes. */
const DEEPEST_FOLDER = 20;

/** Groups as a tree of folders, each where it is first met. */
function foldersOf(table: FeatureTable): Folder {
  const root: Folder = { rows: [], children: new Map() };
  const byLook = new Map<Look, Folder>();
  for (let row = 0; row < table.count; row++) {
    const look = lookAt(table, row);
    let folder = byLook.get(look);
    if (!folder) {
      const names = look.group ? look.group.split("/") : [];
      if (names.length > DEEPEST_FOLDER) names.push(names.splice(DEEPEST_FOLDER).join("/"));
      folder = root;
      for (const name of names) {
        if (!folder.children.has(name)) folder.children.set(name, { rows: [], children: new Map() });
        folder = folder.children.get(name)!;
      }
      byLook.set(look, folder);
    }
    folder.rows.push(row);
  }
  return root;
}

/** Each distinct style once, and the id of each row's. */
function stylesOf(layers: OutputLayer[]): { definitions: string[]; idAt: ((row: number) => number)[] } {
  const ids = new Map<string, number>();
  const idAt = layers.map(({ table, colour }) => {
    const known = new Map<number, number>();
    const idOf = (row: number) => {
      const key = (table.looks?.indexes[row] ?? 0) * 256 + table.shapes[row]!;
      if (!known.has(key)) {
        const style = styleOf(lookAt(table, row), colour, isText(table, row) ? "text" : kindOf(table, row));
        if (!ids.has(style)) ids.set(style, ids.size);
        known.set(key, ids.get(style)!);
      }
      return known.get(key)!;
    };
    for (let row = 0; row < table.count; row++) idOf(row);
    return idOf;
  });
  return { definitions: [...ids].map(([style, id]) => `<Style id="style${id}">${style}</Style>\n`), idAt };
}

/** KML's `int` has 32 bits, and it has no dates. */
function schemaType({ type, columns }: Field): string {
  const longest = (offsets: Int32Array) =>
    offsets.reduce((most, end, i) => Math.max(most, end - (offsets[i - 1] ?? end)), 0);
  const digits = type === "integer" ? Math.max(...columns.map((column) => (column ? longest(column.offsets) : 0))) : 0;
  if (type === "integer") return digits < 10 ? "int" : digits < 16 ? "double" : "string";
  return type === "real" ? "double" : "string";
}

/** A folder for each layer. `pictures` gives the path in a KMZ of each `look.image` that it holds. */
export function kmlDocument(request: WriteRequest, pictures?: Map<string, string>) {
  const { layers, onFeature } = request;
  const { text, notes: textLosses } = xmlTexts();
  const all = fieldsOf(layers, "geographic", []);
  // The name, the layer and the description have elements of their own.
  const described = all.fields.find(({ name, type }) => name.toLowerCase() === "description" && type === "text");
  const fields = all.fields.filter((field, i) => field !== described && (i === 1 || i > (layers.length > 1 ? 2 : 1)));
  const types = fields.map(schemaType);
  const untyped = new Tally("exportColumnsAsText", "info");
  fields.forEach(({ name, type }, i) => type !== "text" && types[i] === "string" && untyped.add(name));
  const hasNumbers = types.some((type) => type !== "string");
  // In the name of a plain `Data`, GDAL turns all but Latin letters and digits into underscores.
  const typed = hasNumbers || fields.some(({ name }) => /\W/.test(name));
  const declared = fields.map(({ name }, i) => `<SimpleField name="${text(name)}" type="${types[i]}"/>`).join("");
  const schemaOf = (id: string) => `<Schema name="${id}" id="${id}">${declared}</Schema>\n`;
  // Within a KMZ, GDAL finds a `Schema` only in the very `Document` that holds the features.
  const hasOwnSchemas = typed && pictures !== undefined;
  let schemaCount = 0;
  const openings = fields.map(({ name }) =>
    typed ? `<SimpleData name="${text(name)}">` : `<Data name="${text(name)}"><value>`,
  );
  const { definitions, idAt } = stylesOf(layers);

  function featureOf(nth: number, row: number, schema: string): string {
    const layer = layers[nth]!;
    const { table } = layer;
    let data = "";
    for (const [i, { columns }] of fields.entries()) {
      const cell = columns[nth] ? textAt(columns[nth], row) : "";
      if (cell || !hasNumbers) data += `${openings[i]}${text(cell)}${typed ? "</SimpleData>" : "</value></Data>"}`;
    }
    const description = described?.columns[nth] && text(textAt(described.columns[nth], row));
    const name = `<name>${text(textAt(table.names, row))}</name>${description ? `<description>${description}</description>` : ""}`;
    const extended = `<ExtendedData>${typed ? `<SchemaData schemaUrl="#${schema}">${data}</SchemaData>` : data}</ExtendedData>`;
    const picture = pictures?.get(lookAt(table, row).image ?? "");
    if (picture && table.vertexStarts[row + 1]! - table.vertexStarts[row]! >= 4)
      return `<GroundOverlay>${name}${extended}<Icon><href>${picture}</href></Icon>${overlayPlace(layer, row)}</GroundOverlay>\n`;
    return `<Placemark>${name}<styleUrl>#style${idAt[nth]!(row)}</styleUrl>${extended}${geometryOf(layer, row)}</Placemark>\n`;
  }

  function* folderOf(nth: number, name: string, { rows, children }: Folder): Generator<string> {
    const isDocument = hasOwnSchemas && rows.length > 0;
    const [element, schema] = isDocument ? ["Document", `fields${++schemaCount}`] : ["Folder", "fields"];
    yield `<${element}><name>${text(name)}</name>\n${isDocument ? schemaOf(schema) : ""}`;
    for (const row of rows) {
      yield featureOf(nth, row, schema);
      onFeature();
    }
    for (const [child, folder] of children) yield* folderOf(nth, child, folder);
    yield `</${element}>\n`;
  }

  function* pieces() {
    yield `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n`;
    yield* definitions;
    if (typed && !hasOwnSchemas) yield schemaOf("fields");
    for (const [nth, { name, table }] of layers.entries()) yield* folderOf(nth, name, foldersOf(table));
    yield "</Document></kml>\n";
  }

  const notes = (): Note[] => [
    ...all.notes,
    ...untyped.notes(),
    ...textLosses(),
    ...countRows(layers, "exportMixedHeights", "warning", hasSomeHeights),
    ...textNotes(layers),
    ...lookNotes(layers, ...(pictures ? [] : (["pictures"] as const)), "symbols", "dashes"),
  ];
  return { pieces: pieces(), notes };
}

export const write: Writer = async (request) => {
  const { pieces, notes } = kmlDocument(request);
  await writeUtf8(request, pieces);
  return notes();
};
