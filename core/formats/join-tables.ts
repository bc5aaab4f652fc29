import type { FeatureTable } from "#core/survey/features.ts";
import { grown } from "#core/survey/grown.ts";
import type { TextColumn } from "#core/survey/text-column.ts";

type Numbers = Float64Array | Int32Array | Uint32Array | Uint8Array;

/** The start of a file says little about its end. */
const MOST_GROWTH = 32;
const SLACK = 1.1;

/** Makes room for a whole file by how far its reading has come, so that its parts need not be kept for joining. */
export class GrowingColumn<Column extends Numbers> {
  private length: number;

  constructor(private room: Column) {
    this.length = room.length;
  }

  get values(): Column {
    return this.room.subarray(0, this.length) as Column;
  }

  /** Returns the part's place in the column. */
  add(part: Column, progress: number): Column {
    const [start, end] = [this.length, this.length + part.length];
    if (end > this.room.length) {
      const growth = progress < 1 ? Math.min(SLACK / progress, MOST_GROWTH) : 1;
      this.room = grown(this.room, Math.ceil(end * growth));
    }
    this.room.set(part, start);
    this.length = end;
    return this.room.subarray(start, end) as Column;
  }
}

/** Each part starts at zero and has one more entry than it has rows. */
class GrowingOffsets extends GrowingColumn<Int32Array> {
  constructor() {
    super(new Int32Array(1));
  }

  override add(part: Int32Array, progress: number): Int32Array {
    const base = this.values.at(-1)!;
    const added = super.add(part.subarray(1), progress);
    for (let i = 0; i < added.length; i++) added[i]! += base;
    return added;
  }
}

const doubles = () => new GrowingColumn<Float64Array>(new Float64Array());
const octets = () => new GrowingColumn<Uint8Array>(new Uint8Array());

class GrowingTexts {
  private readonly offsets = new GrowingOffsets();
  private readonly bytes = octets();

  get values(): TextColumn {
    return { offsets: this.offsets.values, bytes: this.bytes.values };
  }

  add({ offsets, bytes }: TextColumn, progress: number): void {
    this.offsets.add(offsets, progress);
    this.bytes.add(bytes, progress);
  }
}

/** One table of batches that have the same attributes. Its ids count from 1. */
export class GrowingTable {
  private readonly north = doubles();
  private readonly east = doubles();
  private readonly height = doubles();
  private readonly shapes = octets();
  private readonly decimals = octets();
  private readonly joins = octets();
  private readonly vertexStarts = new GrowingOffsets();
  private readonly names = new GrowingTexts();
  private readonly codes = new GrowingTexts();
  private attributes: { name: string; texts: GrowingTexts }[] | undefined;

  add(part: FeatureTable, progress: number): void {
    for (const key of ["north", "east", "height"] as const) this[key].add(part[key], progress);
    for (const key of ["shapes", "decimals", "joins"] as const) this[key].add(part[key], progress);
    for (const key of ["names", "codes"] as const) this[key].add(part[key], progress);
    this.vertexStarts.add(part.vertexStarts, progress);
    this.attributes ??= part.attributes.map(({ name }) => ({ name, texts: new GrowingTexts() }));
    for (const [nth, { texts }] of this.attributes.entries()) texts.add(part.attributes[nth]!.values, progress);
  }

  finish(): FeatureTable {
    const ids = new Float64Array(this.shapes.values.length);
    for (let row = 0; row < ids.length; row++) ids[row] = row + 1;
    return {
      count: ids.length,
      ids,
      shapes: this.shapes.values,
      names: this.names.values,
      codes: this.codes.values,
      attributes: (this.attributes ?? []).map(({ name, texts }) => ({ name, values: texts.values })),
      vertexStarts: this.vertexStarts.values,
      north: this.north.values,
      east: this.east.values,
      height: this.height.values,
      decimals: this.decimals.values,
      joins: this.joins.values,
    };
  }
}
