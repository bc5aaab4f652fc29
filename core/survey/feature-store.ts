import {
  type Data,
  Field,
  FixedSizeList,
  Float64,
  List,
  makeData,
  RecordBatch,
  RecordBatchReader,
  RecordBatchStreamWriter,
  Schema,
  Struct,
  Uint8,
  Uint32,
  Utf8,
} from "apache-arrow";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnType } from "./columns.ts";
import type { FeatureTable } from "./features.ts";
import type { Look } from "./look.ts";
import type { TextColumn } from "./text-column.ts";

const FORMAT_KEY = "cloud-survey:features";
/** Format 2 adds looks, column types and `EXACT` digits. */
const FORMAT_VERSION = 2;
const LOOKS_KEY = "cloud-survey:looks";
const TYPES_KEY = "cloud-survey:types";
const ATTRIBUTE = "attribute:";

const doubles = (data: Float64Array) => makeData({ type: new Float64(), length: data.length, data });
const octets = (data: Uint8Array) => makeData({ type: new Uint8(), length: data.length, data });
const texts = ({ offsets, bytes }: TextColumn) =>
  makeData({ type: new Utf8(), length: offsets.length - 1, valueOffsets: offsets, data: bytes });

function struct(length: number, columns: [string, Data][]): Data<Struct> {
  const type = new Struct(columns.map(([name, data]) => new Field(name, data.type)));
  return makeData({ type, length, children: columns.map(([, data]) => data) });
}

/** One Arrow IPC record batch. The chunks are views of the table's own memory, so nothing large is copied. */
export function encodeFeatures(table: FeatureTable): Iterable<Uint8Array> {
  const { looks } = table;
  const length = table.north.length;
  const triple = new FixedSizeList(3, new Field("places", new Uint8()));
  const vertex = struct(length, [
    ["north", doubles(table.north)],
    ["east", doubles(table.east)],
    ["height", doubles(table.height)],
    ["decimals", makeData({ type: triple, length, child: octets(table.decimals) })],
    ["join", octets(table.joins)],
  ]);
  const list = new List(new Field("vertex", vertex.type));
  const rows = struct(table.count, [
    ["id", doubles(table.ids)],
    ["shape", octets(table.shapes)],
    ["name", texts(table.names)],
    ["code", texts(table.codes)],
    ["vertices", makeData({ type: list, length: table.count, valueOffsets: table.vertexStarts, child: vertex })],
    ...table.attributes.map(({ name, values }): [string, Data] => [ATTRIBUTE + name, texts(values)]),
    ...(looks
      ? [["look", makeData({ type: new Uint32(), length: table.count, data: looks.indexes })] as [string, Data]]
      : []),
  ]);
  const metadata = new Map([
    [FORMAT_KEY, String(FORMAT_VERSION)],
    [TYPES_KEY, JSON.stringify(table.attributes.map(({ type }) => type ?? null))],
  ]);
  if (looks) metadata.set(LOOKS_KEY, JSON.stringify(looks.list));
  const schema = new Schema(rows.type.children, metadata);

  const chunks: Uint8Array[] = [];
  class ChunkWriter extends RecordBatchStreamWriter {
    protected override _write(chunk: Uint8Array): this {
      chunks.push(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength));
      return this;
    }
  }
  new ChunkWriter().writeAll([new RecordBatch(schema, rows)]);
  return chunks;
}

/** The table's columns are views of `bytes`. */
export function decodeFeatures(bytes: Uint8Array): FeatureTable {
  const [batch] = RecordBatchReader.from(bytes).readAll();
  const { schema, data, numRows: count } = batch!;
  if (Number(schema.metadata.get(FORMAT_KEY)) > FORMAT_VERSION) throw new Refusal("layerFormatNewer");

  // Arrow pads its buffers, so each is cut back to its true length.
  const offsetsOf = (column: Data): Int32Array =>
    count === 0 ? new Int32Array(1) : (column.valueOffsets as Int32Array).subarray(0, count + 1);
  const doublesOf = (column: Data) => (column.values as Float64Array).subarray(0, column.length);
  const octetsOf = (column: Data) => (column.values as Uint8Array).subarray(0, column.length);
  const textsOf = (column: Data): TextColumn => {
    const offsets = offsetsOf(column);
    return { offsets, bytes: (column.values as Uint8Array).subarray(0, offsets[count]) };
  };

  const [ids, shapes, names, codes, vertices, ...attributes] = data.children as [
    Data,
    Data,
    Data,
    Data,
    Data,
    ...Data[],
  ];
  const [north, east, height, decimals, joins] = vertices.children[0]!.children as [Data, Data, Data, Data, Data];
  const attributeFields = schema.fields.slice(schema.fields.length - attributes.length);
  const types = JSON.parse(schema.metadata.get(TYPES_KEY) ?? "[]") as (ColumnType | null)[];
  const lookList = schema.metadata.get(LOOKS_KEY);
  const looks = lookList && {
    list: JSON.parse(lookList) as Look[],
    indexes: (attributes.pop()!.values as Uint32Array).subarray(0, count),
  };
  return {
    count,
    ids: doublesOf(ids),
    shapes: octetsOf(shapes),
    names: textsOf(names),
    codes: textsOf(codes),
    attributes: attributes.map((column, i) => ({
      name: attributeFields[i]!.name.slice(ATTRIBUTE.length),
      values: textsOf(column),
      ...(types[i] && { type: types[i] }),
    })),
    ...(looks && { looks }),
    vertexStarts: offsetsOf(vertices),
    north: doublesOf(north),
    east: doublesOf(east),
    height: doublesOf(height),
    decimals: octetsOf(decimals.children[0]!),
    joins: octetsOf(joins),
  };
}
