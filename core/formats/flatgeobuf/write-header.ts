import { Builder } from "flatbuffers";
import type { Field, FieldType } from "#core/formats/export/fields.ts";
import { NODE_SIZE } from "./write-index.ts";

export interface Header {
  name: string;
  envelope: number[];
  /** 0 where each feature states its own. */
  geometryType: number;
  hasZ: boolean;
  fields: Field[];
  count: number;
  epsg: number | null;
  wkt: string;
}

const MAGIC = [0x66, 0x67, 0x62, 3, 0x66, 0x67, 0x62, 1];
const COLUMN_TYPES: Record<FieldType, number> = { integer: 7, real: 10, text: 11, date: 13, datetime: 13 };

/** The numbers passed to the builder are the fields' places in the tables of FlatGeobuf's `header.fbs`. */
export function headerBytes({ name, envelope, geometryType, hasZ, fields, count, epsg, wkt }: Header): Uint8Array {
  const builder = new Builder();
  const columns = fields.map((field) => {
    const title = builder.createString(field.name);
    builder.startObject(2);
    builder.addFieldOffset(0, title, 0);
    builder.addFieldInt8(1, COLUMN_TYPES[field.type], 0);
    return builder.endObject();
  });
  builder.startVector(4, columns.length, 4);
  for (const column of columns.reverse()) builder.addOffset(column);
  const columnList = builder.endVector();

  builder.startVector(8, envelope.length, 8);
  for (const edge of [...envelope].reverse()) builder.addFloat64(edge);
  const box = builder.endVector();

  const [title, organisation, definition] = [name, "EPSG", wkt].map((text) => builder.createString(text));
  builder.startObject(5);
  if (epsg) builder.addFieldOffset(0, organisation!, 0);
  builder.addFieldInt32(1, epsg ?? 0, 0);
  builder.addFieldOffset(4, definition!, 0);
  const system = builder.endObject();

  builder.startObject(11);
  builder.addFieldOffset(0, title!, 0);
  if (count > 0) builder.addFieldOffset(1, box, 0);
  builder.addFieldInt8(2, geometryType, 0);
  builder.addFieldInt8(3, Number(hasZ), 0);
  builder.addFieldOffset(7, columnList, 0);
  builder.addFieldInt64(8, BigInt(count), 0n);
  builder.addFieldInt16(9, count > 0 ? NODE_SIZE : 0, 16);
  if (wkt) builder.addFieldOffset(10, system, 0);
  builder.finishSizePrefixed(builder.endObject());
  return Uint8Array.from([...MAGIC, ...builder.asUint8Array()]);
}
