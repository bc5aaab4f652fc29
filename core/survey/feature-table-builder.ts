import type { ColumnType } from "./columns.ts";
import { COMPUTED, type Feature, type FeatureTable, JOINS, type Shape, SHAPES } from "./features.ts";
import { grown } from "./grown.ts";
import { type Look, LookList } from "./look.ts";
import { TextColumnBuilder } from "./text-column.ts";

const ALL_COMPUTED = [COMPUTED, COMPUTED, COMPUTED] as const;

export class FeatureTableBuilder {
  count = 0;
  private vertexCount = 0;
  private highestId = 0;
  private ids: Float64Array;
  private shapes: Uint8Array;
  private vertexStarts: Int32Array;
  private north: Float64Array;
  private east: Float64Array;
  private height: Float64Array;
  private decimals: Uint8Array;
  private joins: Uint8Array;
  private readonly names: TextColumnBuilder;
  private readonly codes: TextColumnBuilder;
  private readonly attributes: { name: string; values: TextColumnBuilder; type?: ColumnType }[];
  private readonly looks = new LookList();
  private lookIndexes: Uint32Array = new Uint32Array(0);

  /** With `room` for as many points as will come, no column has to grow. */
  constructor(attributeNames: string[], room = 64) {
    this.ids = new Float64Array(room);
    this.shapes = new Uint8Array(room);
    this.vertexStarts = new Int32Array(room + 1);
    this.north = new Float64Array(room);
    this.east = new Float64Array(room);
    this.height = new Float64Array(room);
    this.decimals = new Uint8Array(room * 3);
    this.joins = new Uint8Array(room);
    this.names = new TextColumnBuilder(room);
    this.codes = new TextColumnBuilder(room);
    this.attributes = attributeNames.map((name) => ({ name, values: new TextColumnBuilder(room) }));
  }

  /** Returns its place among a feature's attribute values. The features so far have it empty. */
  addColumn(name: string, type?: ColumnType): number {
    const values = new TextColumnBuilder();
    for (let row = 0; row < this.count; row++) values.add("");
    return this.attributes.push({ name, values, ...(type && { type }) }) - 1;
  }

  /** Makes a feature of the vertices added since the last. */
  endFeature(shape: Shape, name: string, code: string, attributeValues: string[] = [], look?: Look): void {
    this.closeFeature(this.highestId + 1, SHAPES.indexOf(shape), name, code, attributeValues, look);
  }

  /** Forgets the vertices added since the last feature. */
  dropVertices(): void {
    this.vertexCount = this.vertexStarts[this.count]!;
  }

  /** The readers' hot path, so it takes no object. `height` is NaN where there is none. */
  addPoint(
    name: string,
    code: string,
    north: number,
    east: number,
    height: number,
    northDecimals: number,
    eastDecimals: number,
    heightDecimals: number,
    attributeValues: string[],
  ): void {
    this.addVertex(north, east, height, northDecimals, eastDecimals, heightDecimals, 0);
    this.closeFeature(this.highestId + 1, 0, name, code, attributeValues);
  }

  add({ id, shape, name, code, attributes, vertices, look }: Feature): void {
    for (const { north, east, height, decimals = ALL_COMPUTED, join = "continue" } of vertices) {
      this.addVertex(north, east, height ?? NaN, decimals[0], decimals[1], decimals[2], JOINS.indexOf(join));
    }
    const values = this.attributes.map(({ name: key }) => (Object.hasOwn(attributes, key) ? attributes[key]! : ""));
    this.closeFeature(id, SHAPES.indexOf(shape), name, code, values, look);
  }

  finish(): FeatureTable {
    const { count, vertexCount } = this;
    return {
      count,
      ids: this.ids.subarray(0, count),
      shapes: this.shapes.subarray(0, count),
      names: this.names.finish(),
      codes: this.codes.finish(),
      attributes: this.attributes.map((column) => ({ ...column, values: column.values.finish() })),
      ...(this.looks.list.length > 1 && { looks: { list: this.looks.list, indexes: this.lookIndexesFor(count) } }),
      vertexStarts: this.vertexStarts.subarray(0, count + 1),
      north: this.north.subarray(0, vertexCount),
      east: this.east.subarray(0, vertexCount),
      height: this.height.subarray(0, vertexCount),
      decimals: this.decimals.subarray(0, vertexCount * 3),
      joins: this.joins.subarray(0, vertexCount),
    };
  }

  private lookIndexesFor(count: number): Uint32Array {
    if (count > this.lookIndexes.length) this.lookIndexes = grown(this.lookIndexes, count);
    return this.lookIndexes.subarray(0, count);
  }

  /** `join` is a position in `JOINS`. */
  addVertex(
    north: number,
    east: number,
    height: number,
    northDecimals: number,
    eastDecimals: number,
    heightDecimals: number,
    join: number,
  ): void {
    const at = this.vertexCount++;
    if (at === this.north.length) {
      this.north = grown(this.north, at + 1);
      this.east = grown(this.east, at + 1);
      this.height = grown(this.height, at + 1);
      this.joins = grown(this.joins, at + 1);
      this.decimals = grown(this.decimals, this.north.length * 3);
    }
    this.north[at] = north;
    this.east[at] = east;
    this.height[at] = height;
    this.joins[at] = join;
    this.decimals[at * 3] = northDecimals;
    this.decimals[at * 3 + 1] = eastDecimals;
    this.decimals[at * 3 + 2] = heightDecimals;
  }

  private closeFeature(
    id: number,
    shape: number,
    name: string,
    code: string,
    attributeValues: string[],
    look?: Look,
  ): void {
    const row = this.count++;
    if (row === this.ids.length) {
      this.ids = grown(this.ids, row + 1);
      this.shapes = grown(this.shapes, row + 1);
      this.vertexStarts = grown(this.vertexStarts, this.ids.length + 1);
    }
    this.highestId = Math.max(this.highestId, id);
    this.ids[row] = id;
    this.shapes[row] = shape;
    this.vertexStarts[row + 1] = this.vertexCount;
    this.names.add(name);
    this.codes.add(code);
    for (let i = 0; i < this.attributes.length; i++) this.attributes[i]!.values.add(attributeValues[i] ?? "");
    if (look) this.lookIndexesFor(row + 1)[row] = this.looks.indexOf(look);
  }
}
