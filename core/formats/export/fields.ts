import type { OutputLayer } from "#core/formats/writer.ts";
import type { ColumnType } from "#core/survey/columns.ts";
import type { Note } from "#core/survey/note.ts";
import { bulkReader, type TextColumn, TextColumnBuilder } from "#core/survey/text-column.ts";
import { lookColumn, type LookField, NUMERIC_LOOK_FIELDS } from "./look-fields.ts";
import { Tally } from "./tally.ts";
import { attributeFields, createNamer } from "./unique-names.ts";

export type FieldType = "text" | "integer" | "real" | "date" | "datetime";

/** A column of an export. Every cell that is not empty is a valid value of its type. */
export interface Field {
  name: string;
  type: FieldType;
  /** One for each layer; undefined where the layer lacks it. */
  columns: (TextColumn | undefined)[];
  ofLook?: true;
}

const DATE = String.raw`\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`;
const DATE_ALONE = new RegExp(`^${DATE}$`);
const DATE_AND_TIME = new RegExp(String.raw`^${DATE}(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$`);
const isInteger = (cell: string) => /^-?\d{1,19}$/.test(cell) && BigInt.asIntN(64, BigInt(cell)) === BigInt(cell);
/** A whole number too long for 64 bits is an identifier, which a double would round. */
const isReal = (cell: string) =>
  /^[+-]?(\d{1,19}(\.\d*)?|\d*\.\d+)(e[+-]?\d+)?$/i.test(cell) && Number.isFinite(Number(cell));

/** The narrowest first. */
const CANDIDATES: Partial<Record<ColumnType, [FieldType, (cell: string) => boolean][]>> = {
  number: [
    ["integer", isInteger],
    ["real", isReal],
  ],
  date: [
    ["date", (cell) => DATE_ALONE.test(cell)],
    ["datetime", (cell) => DATE_AND_TIME.test(cell)],
  ],
};

export function* textsOf(column: TextColumn): Generator<string> {
  const read = bulkReader(column);
  for (let row = 0; row < column.offsets.length - 1; row++) yield read(row);
}

function allFit(columns: Field["columns"], fits: (cell: string) => boolean): boolean {
  for (const column of columns) for (const cell of column ? textsOf(column) : []) if (cell && !fits(cell)) return false;
  return true;
}

function repeated(text: string, count: number): TextColumn {
  const column = new TextColumnBuilder(count);
  for (let row = 0; row < count; row++) column.add(text);
  return column.finish();
}

type Layers = Pick<OutputLayer, "name" | "table">[];

/** A photo column goes out as its file names, without the pictures. */
export function photoNotes(layers: Layers): Note[] {
  const photos = new Tally("exportPhotosLeftOut");
  for (const { name, type, values } of layers.flatMap(({ table }) => table.attributes))
    if (type === "photo" && values.bytes.length > 0) photos.add(name);
  return photos.notes();
}

/**
 * Name, code, the layer's name where there are several, the attributes, and those of `lookFields` that a feature has.
 * No field is named as one of `reserved`.
 */
export function fieldsOf(
  layers: Layers,
  coordinates: "grid" | "geographic",
  lookFields: LookField[],
  reserved: string[] = [],
): { fields: Field[]; notes: Note[] } {
  const fields: Field[] = [
    { name: "name", type: "text", columns: layers.map(({ table }) => table.names) },
    { name: "code", type: "text", columns: layers.map(({ table }) => table.codes) },
  ];
  if (layers.length > 1)
    fields.push({ name: "layer", type: "text", columns: layers.map(({ name, table }) => repeated(name, table.count)) });

  const byName = layers.map(({ table }) => new Map(table.attributes.map((column) => [column.name, column])));
  const names = [...new Set(byName.flatMap((own) => [...own.keys()]))];
  const unique = attributeFields(names, [...reserved, ...fields.map(({ name }) => name)]);
  const untyped = new Tally("exportColumnsAsText", "info");
  names.forEach((name, i) => {
    const found = byName.map((own) => own.get(name));
    const columns = found.map((column) => column?.values);
    const types = new Set(found.flatMap((column) => (column ? (column.type ?? "text") : [])));
    const candidates = types.size === 1 ? CANDIDATES[[...types][0]!] : undefined;
    const type = candidates?.find(([, fits]) => allFit(columns, fits))?.[0] ?? "text";
    if (type === "text" && (types.has("number") || types.has("date"))) untyped.add(name);
    fields.push({ name: unique.fields[i]!, type, columns });
  });

  const nameFor = createNamer(fields.map(({ name }) => name));
  for (const field of lookFields) {
    // A style that was read from a column of this name goes out in that column.
    if (field !== "group" && names.includes(field)) continue;
    const columns = layers.map(({ table }) => lookColumn(table, field, coordinates));
    const type = NUMERIC_LOOK_FIELDS.includes(field) ? "real" : "text";
    if (columns.some(Boolean)) fields.push({ name: nameFor(field), type, columns, ofLook: true });
  }
  return { fields, notes: [...unique.notes, ...untyped.notes(), ...photoNotes(layers)] };
}
