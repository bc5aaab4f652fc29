import type { ByteWriter } from "#core/formats/export/byte-writer.ts";
import type { Field } from "#core/formats/export/fields.ts";
import { geometryAt, type Path, typeNumber } from "#core/formats/export/geometry.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { bulkReader } from "#core/survey/text-column.ts";

// A FlatBuffers builder works backwards and searches for vtables, which would be most of the cost of a million points.
// So the tables of `feature.fbs` are laid out here, forwards: a vtable, its table, then what the table points to.

/** A vtable (its size, its table's size, then each field's place in the table), and the table with its fields zeroed. */
function tableTemplate(size: number, places: number[]): { words: number[]; start: number } {
  const start = 4 * Math.ceil((places.length + 2) / 2);
  const view = new DataView(new ArrayBuffer(start + size));
  [4 + 2 * places.length, size, ...places].forEach((value, i) => view.setUint16(2 * i, value, true));
  view.setInt32(start, start, true);
  return { words: Array.from({ length: view.byteLength / 4 }, (_, i) => view.getInt32(4 * i, true)), start };
}

const FEATURE = tableTemplate(12, [4, 8]);
const [TYPE, XY, Z, ENDS, PARTS] = [4, 8, 12, 16, 8];
const GEOMETRY = {
  flat: tableTemplate(12, [0, XY, 0, 0, 0, 0, TYPE]),
  withZ: tableTemplate(16, [0, XY, Z, 0, 0, 0, TYPE]),
  flatWithEnds: tableTemplate(20, [ENDS, XY, 0, 0, 0, 0, TYPE]),
  withZAndEnds: tableTemplate(20, [ENDS, XY, Z, 0, 0, 0, TYPE]),
  ofParts: tableTemplate(12, [0, 0, 0, 0, 0, 0, TYPE, PARTS]),
};

export interface FeatureLayout {
  hasZ: boolean;
  /** Whether single parts are written as multi-parts too, so that the file has one type. */
  allMulti: boolean;
}

/** Appends a row as a size-prefixed feature. `out` must be at a multiple of 8, and is left at one. */
export function featureEncoder(
  out: ByteWriter,
  table: FeatureTable,
  fields: { index: number; type: Field["type"]; values: NonNullable<Field["columns"][number]> }[],
  { hasZ, allMulti }: FeatureLayout,
): (row: number) => void {
  const { north, east, height, vertexStarts, shapes } = table;
  const cells = fields.map(({ type, values }) => (type === "integer" || type === "real" ? bulkReader(values) : null));

  /** Points the field at what is written next. */
  const link = (field: number, skip = 0) => out.view.setUint32(field, out.length + skip - field, true);
  function startTable(field: number, { words, start }: typeof FEATURE): number {
    link(field, start);
    const at = out.reserve(4 * words.length);
    const { view } = out;
    for (let i = 0; i < words.length; i++) view.setInt32(at + 4 * i, words[i]!, true);
    return at + start;
  }
  function startDoubles(field: number, count: number): void {
    if (out.length % 8 === 0) out.u32(0);
    link(field);
    out.u32(count);
  }
  function startGeometry(field: number, template: typeof FEATURE, type: number): number {
    const at = startTable(field, template);
    out.bytes[at + TYPE] = type;
    return at;
  }

  function point(field: number, at: number): void {
    const geometry = startGeometry(field, hasZ ? GEOMETRY.withZ : GEOMETRY.flat, 1);
    startDoubles(geometry + XY, 2);
    out.f64(east[at]!);
    out.f64(north[at]!);
    if (!hasZ) return;
    startDoubles(geometry + Z, 1);
    out.f64(height[at]!);
  }

  function paths(field: number, type: number, list: Path[]): void {
    const templates = hasZ ? [GEOMETRY.withZ, GEOMETRY.withZAndEnds] : [GEOMETRY.flat, GEOMETRY.flatWithEnds];
    const geometry = startGeometry(field, templates[Number(list.length > 1)]!, type);
    if (list.length > 1) {
      link(geometry + ENDS);
      out.u32(list.length);
      let end = 0;
      for (const path of list) out.u32((end += path.length));
    }
    const vertices = list.length > 1 ? list.flat() : list[0]!;
    startDoubles(geometry + XY, 2 * vertices.length);
    for (const at of vertices) {
      out.f64(east[at]!);
      out.f64(north[at]!);
    }
    if (!hasZ) return;
    startDoubles(geometry + Z, vertices.length);
    for (const at of vertices) out.f64(height[at]!);
  }

  function anyShape(field: number, row: number): void {
    const { kind, parts } = geometryAt(table, row);
    const multi = allMulti || parts.length > 1;
    const type = typeNumber(kind, multi);
    if (kind !== "area" || !multi) return paths(field, type, kind === "point" ? [parts.flat(2)] : parts.flat());
    link(startGeometry(field, GEOMETRY.ofParts, type) + PARTS);
    out.u32(parts.length);
    const slots = parts.map(() => out.u32(0));
    parts.forEach((rings, i) => paths(slots[i]!, typeNumber(kind, false), rings));
  }

  function properties(field: number, row: number): void {
    link(field);
    const lengthAt = out.u32(0);
    for (let i = 0; i < fields.length; i++) {
      const { index, type, values } = fields[i]!;
      const start = values.offsets[row]!;
      const end = values.offsets[row + 1]!;
      if (start === end) continue;
      out.u16(index);
      if (type === "integer") out.i64(BigInt(cells[i]!(row)));
      else if (type === "real") out.f64(Number(cells[i]!(row)));
      else {
        out.u32(end - start);
        out.copy(values.bytes, start, end);
      }
    }
    out.view.setUint32(lengthAt, out.length - lengthAt - 4, true);
  }

  return (row) => {
    const sizeAt = out.u32(0);
    const feature = startTable(out.u32(0), FEATURE);
    const first = vertexStarts[row]!;
    if (!allMulti && shapes[row] === 0 && vertexStarts[row + 1] === first + 1) point(feature + 4, first);
    else anyShape(feature + 4, row);
    properties(feature + 8, row);
    out.repeat(0, -out.length & 7);
    out.view.setUint32(sizeAt, out.length - sizeAt - 4, true);
  };
}
