import { ByteWriter } from "#core/formats/export/byte-writer.ts";
import { fieldsOf } from "#core/formats/export/fields.ts";
import { heightsOf, type Kind, KIND_OF_SHAPE, typeNumber } from "#core/formats/export/geometry.ts";
import { TABLE_LOOK_FIELDS } from "#core/formats/export/look-fields.ts";
import { countRows, tableLosses } from "#core/formats/export/losses.ts";
import { boxOf, isMulti, someRow } from "#core/formats/export/split-layer.ts";
import { statedSystem } from "#core/formats/export/stated-system.ts";
import type { Writer } from "#core/formats/writer.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { featureEncoder } from "./write-feature.ts";
import { headerBytes } from "./write-header.ts";
import { hilbertOrder, indexChunks } from "./write-index.ts";

const KINDS: Kind[] = ["point", "line", "area"];
const FEATURES_PER_CHUNK = 8192;

const hasKind = (table: FeatureTable, kind: Kind) =>
  SHAPES.some((_, shape) => KIND_OF_SHAPE[shape] === kind && table.shapes.includes(shape));
const lacksHeight = (table: FeatureTable, row: number) => ["none", "some"].includes(heightsOf(table, row));

/** Every feature's bytes, in the order of the layers' rows, with its box. */
class Encoded {
  readonly boxes: Float64Array;
  readonly sizes: Uint32Array;
  /** Two for each feature: its block, and its first word there. */
  private readonly places: Uint32Array;
  private readonly blocks: Int32Array[] = [];
  private count = 0;

  constructor(
    private readonly out: ByteWriter,
    count: number,
  ) {
    this.boxes = new Float64Array(4 * count);
    this.sizes = new Uint32Array(count);
    this.places = new Uint32Array(2 * count);
  }

  addRows(table: FeatureTable, encode: (row: number) => void, onFeature: () => void): void {
    const { out, boxes, sizes, places, blocks } = this;
    for (let row = 0; row < table.count; row++) {
      const item = this.count++;
      const start = out.length;
      encode(row);
      sizes[item] = out.length - start;
      places[2 * item] = blocks.length;
      places[2 * item + 1] = start / 4;
      const box = boxOf(table, row, row + 1);
      for (let edge = 0; edge < 4; edge++) boxes[4 * item + edge] = box[edge]!;
      if (out.isFull || row === table.count - 1) blocks.push(new Int32Array(out.take().buffer));
      onFeature();
    }
  }

  *inOrder(order: Uint32Array): Generator<Uint8Array> {
    const { places, blocks } = this;
    for (let first = 0; first < order.length; first += FEATURES_PER_CHUNK) {
      const items = order.subarray(first, first + FEATURES_PER_CHUNK);
      const words = new Int32Array(items.reduce((sum, item) => sum + this.sizes[item]!, 0) / 4);
      let to = 0;
      for (const item of items) {
        const block = blocks[places[2 * item]!]!;
        const end = to + this.sizes[item]! / 4;
        for (let from = places[2 * item + 1]!; to < end;) words[to++] = block[from++]!;
      }
      yield new Uint8Array(words.buffer);
    }
  }
}

/**
 * Features go out in the index's order, which is not the table's. They are encoded first and held in memory, since
 * gathering each from a dozen columns at random would cost twice the time.
 */
export const write: Writer = async ({ layers, count, coordinates, system, name, sink, onFeature }) => {
  const tables = layers.map(({ table }) => table);
  const { fields, notes } = fieldsOf(layers, coordinates, TABLE_LOOK_FIELDS);
  const stated = statedSystem(system);
  const kinds = KINDS.filter((kind) => tables.some((table) => hasKind(table, kind)));
  const layout = {
    hasZ: tables.some(({ height }) => height.some((value) => !Number.isNaN(value))),
    allMulti: kinds.length === 1 && tables.some((table) => someRow(table, isMulti)),
  };
  const out = new ByteWriter();
  const encoded = new Encoded(out, count);
  tables.forEach((table, nth) => {
    const own = fields.flatMap(({ type, columns }, index) =>
      columns[nth] ? { index, type, values: columns[nth] } : [],
    );
    encoded.addRows(table, featureEncoder(out, table, own, layout), onFeature);
  });
  const { boxes, sizes } = encoded;
  const envelope = unionOf(tables.map((table) => (table.count > 0 ? boxOf(table) : null))) ?? [0, 0, 0, 0];
  const order = hilbertOrder(boxes, envelope);

  const geometryType = kinds.length === 1 ? typeNumber(kinds[0]!, layout.allMulti) : 0;
  const title = name ?? layers[0]!.name;
  await sink.write(headerBytes({ ...stated, ...layout, name: title, envelope, geometryType, fields, count }));
  for (const chunk of count > 0 ? indexChunks(boxes, sizes, order) : []) await sink.write(chunk);
  for (const chunk of encoded.inOrder(order)) await sink.write(chunk);

  const mixed = layout.hasZ ? layers.filter(({ table }) => table.height.includes(NaN)) : [];
  return [
    ...stated.notes,
    ...notes,
    ...countRows(mixed, "exportHeightsAsNaN", "warning", lacksHeight),
    ...tableLosses(layers),
  ];
};
