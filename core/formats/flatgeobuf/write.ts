import { ByteWriter } from "#core/formats/export/byte-writer.ts";
import { fieldsOf } from "#core/formats/export/fields.ts";
import { heightsOf, type Kind, kindOf, typeNumber } from "#core/formats/export/geometry.ts";
import { TABLE_LOOK_FIELDS } from "#core/formats/export/look-fields.ts";
import { countRows, tableLosses } from "#core/formats/export/losses.ts";
import { boxOf, isMulti, someRow } from "#core/formats/export/split-layer.ts";
import { statedSystem } from "#core/formats/export/stated-system.ts";
import type { Writer } from "#core/formats/writer.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { featureEncoder } from "./write-feature.ts";
import { headerBytes } from "./write-header.ts";
import { hilbertOrder, indexChunks } from "./write-index.ts";

const KINDS: Kind[] = ["point", "line", "area"];

const lacksHeight = (table: FeatureTable, row: number) => ["none", "some"].includes(heightsOf(table, row));

/** The index goes first and must know every feature's size, so each is encoded twice rather than held in memory. */
export const write: Writer = async ({ layers, count, coordinates, system, name, sink, onFeature }) => {
  const tables = layers.map(({ table }) => table);
  const { fields, notes } = fieldsOf(layers, coordinates, TABLE_LOOK_FIELDS);
  const stated = statedSystem(system);
  const kinds = KINDS.filter((kind) => tables.some((table) => someRow(table, (_, row) => kindOf(table, row) === kind)));
  const layout = {
    hasZ: tables.some(({ height }) => height.some((value) => !Number.isNaN(value))),
    allMulti: kinds.length === 1 && tables.some((table) => someRow(table, isMulti)),
  };
  const out = new ByteWriter();
  const encoders = tables.map((table, nth) => {
    const own = fields.flatMap(({ type, columns }, index) =>
      columns[nth] ? { index, type, values: columns[nth] } : [],
    );
    return featureEncoder(out, table, own, layout);
  });

  const [boxes, sizes, owners] = [new Float64Array(4 * count), new Uint32Array(count), new Uint16Array(count)];
  const firstItems: number[] = [];
  let item = 0;
  tables.forEach((table, nth) => {
    firstItems.push(item);
    for (let row = 0; row < table.count; row++, item++) {
      encoders[nth]!(row);
      sizes[item] = out.length;
      out.length = 0;
      owners[item] = nth;
      const box = boxOf(table, row, row + 1);
      for (let edge = 0; edge < 4; edge++) boxes[4 * item + edge] = box[edge]!;
    }
  });
  const envelope = unionOf(tables.map((table) => (table.count > 0 ? boxOf(table) : null))) ?? [0, 0, 0, 0];
  const order = hilbertOrder(boxes, envelope);

  const geometryType = kinds.length === 1 ? typeNumber(kinds[0]!, layout.allMulti) : 0;
  const title = name ?? layers[0]!.name;
  await sink.write(headerBytes({ ...stated, ...layout, name: title, envelope, geometryType, fields, count }));
  for (const chunk of count > 0 ? indexChunks(boxes, sizes, order) : []) await sink.write(chunk);
  for (let i = 0; i < count; i++) {
    const owner = layers.length > 1 ? owners[order[i]!]! : 0;
    encoders[owner]!(order[i]! - firstItems[owner]!);
    onFeature();
    if (out.isFull) await sink.write(out.take());
  }
  await sink.write(out.take());

  const mixed = layout.hasZ ? layers.filter(({ table }) => table.height.includes(NaN)) : [];
  return [
    ...stated.notes,
    ...notes,
    ...countRows(mixed, "exportHeightsAsNaN", "warning", lacksHeight),
    ...tableLosses(layers),
  ];
};
