import { checkRoom } from "#core/formats/vector/binary.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A FlatBuffers table, whose fields go by their number in the schema. Unlike the library's, its reads stay within the buffer, or throw a `RangeError`. */
export class Table {
  constructor(
    readonly view: DataView,
    private readonly at: number = view.getUint32(0, true),
  ) {}

  /** Zero for a field that is left out. */
  private place(field: number): number {
    const fields = this.at - this.view.getInt32(this.at, true);
    const offset =
      4 + field * 2 < this.view.getUint16(fields, true) ? this.view.getUint16(fields + 4 + field * 2, true) : 0;
    return offset && this.at + offset;
  }

  private follow(at: number): number {
    return at + this.view.getUint32(at, true);
  }

  number(field: number, bytes: 1 | 2 | 4 | 8, fallback = 0): number {
    const [at, view] = [this.place(field), this.view];
    if (!at) return fallback;
    return bytes === 1
      ? view.getUint8(at)
      : bytes === 2
        ? view.getUint16(at, true)
        : bytes === 4
          ? view.getInt32(at, true)
          : Number(view.getBigUint64(at, true));
  }

  /** Where its items start, and how many there are. */
  vector(field: number, itemBytes: number): [start: number, count: number] {
    const at = this.place(field);
    if (!at) return [0, 0];
    const start = this.follow(at) + 4;
    const count = this.view.getUint32(start - 4, true);
    checkRoom(this.view, start, count * itemBytes);
    return [start, count];
  }

  text(field: number): string {
    return textAt(this.view, ...this.vector(field, 1));
  }

  table(field: number): Table | undefined {
    const at = this.place(field);
    return at ? new Table(this.view, this.follow(at)) : undefined;
  }

  tables(field: number): Table[] {
    const [start, count] = this.vector(field, 4);
    return Array.from({ length: count }, (_, nth) => new Table(this.view, this.follow(start + nth * 4)));
  }
}

export function textAt(view: DataView, start: number, length: number): string {
  checkRoom(view, start, length);
  return length === 0 ? "" : decoder.decode(new Uint8Array(view.buffer, view.byteOffset + start, length));
}
