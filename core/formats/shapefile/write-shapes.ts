import { ByteWriter } from "#core/formats/export/byte-writer.ts";
import { endOf, geometryAt, heightsOf, kindOf } from "#core/formats/export/geometry.ts";
import { boxOf, isMulti } from "#core/formats/export/split-layer.ts";
import type { FeatureTable } from "#core/survey/features.ts";

const HEADER_BYTES = 100;
const RECORD_HEADER_BYTES = 8;
const WITH_Z = 10;
/** Any measure below -1e38 means none. */
const NO_MEASURE = -1e39;
const TYPES = { points: 1, lines: 3, areas: 5, multipoints: 8 };

export function typeKeyOf(table: FeatureTable, row: number): keyof typeof TYPES {
  const kind = kindOf(table, row);
  return kind === "point" && isMulti(table, row) ? "multipoints" : `${kind}s`;
}

export const hasHeights = (table: FeatureTable, row: number) => ["level", "varied"].includes(heightsOf(table, row));

function heightRange(table: FeatureTable, first: number, end: number): number[] {
  let [least, most] = [Infinity, -Infinity];
  for (let row = first; row < end; row++) {
    for (let at = table.vertexStarts[row]!; at < endOf(table, row); at++) {
      least = Math.min(least, table.height[at]!);
      most = Math.max(most, table.height[at]!);
    }
  }
  return [least, most];
}

/** The `.shp` and `.shx` of a table whose rows are all of one type, and all with heights or all without. */
export function shapeFiles(table: FeatureTable, onFeature: () => void) {
  const key = table.count > 0 ? typeKeyOf(table, 0) : "points";
  const hasZ = table.count > 0 && hasHeights(table, 0);
  const type = TYPES[key] + (hasZ ? WITH_Z : 0);

  function record(out: ByteWriter, row: number): void {
    out.u32(type);
    if (key === "points") {
      const at = table.vertexStarts[row]!;
      out.f64(table.east[at]!);
      out.f64(table.north[at]!);
      if (hasZ) for (const value of [table.height[at]!, NO_MEASURE]) out.f64(value);
      return;
    }
    const paths = geometryAt(table, row, "clockwise").parts.flat();
    const vertices = paths.flat();
    for (const edge of boxOf(table, row, row + 1)) out.f64(edge);
    if (key !== "multipoints") out.u32(paths.length);
    out.u32(vertices.length);
    let start = 0;
    for (const path of key === "multipoints" ? [] : paths) {
      out.u32(start);
      start += path.length;
    }
    for (const at of vertices) {
      out.f64(table.east[at]!);
      out.f64(table.north[at]!);
    }
    if (!hasZ) return;
    for (const value of heightRange(table, row, row + 1)) out.f64(value);
    for (const at of vertices) out.f64(table.height[at]!);
  }

  // Both headers give their file's length, so the records are measured first.
  const sizes = new Uint32Array(table.count);
  const scratch = new ByteWriter();
  let size = HEADER_BYTES;
  for (let row = 0; row < table.count; row++) {
    scratch.length = 0;
    record(scratch, row);
    sizes[row] = scratch.length;
    size += RECORD_HEADER_BYTES + scratch.length;
  }

  /** Lengths and offsets count 16-bit words, big-endian. */
  function* file(bytes: number, entry: (out: ByteWriter, row: number, offset: number) => void) {
    const out = new ByteWriter();
    for (const word of [9994, 0, 0, 0, 0, 0, bytes / 2]) out.u32(word, false);
    out.u32(1000);
    out.u32(type);
    for (const edge of [...boxOf(table), ...(hasZ ? heightRange(table, 0, table.count) : [0, 0]), 0, 0]) out.f64(edge);
    for (let row = 0, offset = HEADER_BYTES; row < table.count; offset += RECORD_HEADER_BYTES + sizes[row++]!) {
      entry(out, row, offset);
      if (out.isFull) yield out.take();
    }
    yield out.take();
  }
  return {
    size,
    shp: file(size, (out, row) => {
      out.u32(row + 1, false);
      out.u32(sizes[row]! / 2, false);
      record(out, row);
      onFeature();
    }),
    shx: file(HEADER_BYTES + RECORD_HEADER_BYTES * table.count, (out, row, offset) => {
      out.u32(offset / 2, false);
      out.u32(sizes[row]! / 2, false);
    }),
  };
}
