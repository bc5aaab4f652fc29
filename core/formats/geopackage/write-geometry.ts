import type { ByteWriter } from "#core/formats/export/byte-writer.ts";
import { geometryAt, heightsOf, type Path, typeNumber } from "#core/formats/export/geometry.ts";
import { boxOf } from "#core/formats/export/split-layer.ts";
import type { FeatureTable } from "#core/survey/features.ts";

const LITTLE_ENDIAN = 1;
const WITH_ENVELOPE = 2;
const WITH_Z = 1000;

/** GeoPackage's own header, then ISO WKB. */
export function geometryBlob(out: ByteWriter, table: FeatureTable, row: number, srsId: number, multi: boolean) {
  const { kind, parts } = geometryAt(table, row);
  const hasZ = heightsOf(table, row) !== "none";
  const boxed = multi || kind !== "point";
  out.copy([0x47, 0x50, 0, LITTLE_ENDIAN | (boxed ? WITH_ENVELOPE : 0)]);
  out.u32(srsId);
  if (boxed) {
    const [west, south, east, north] = boxOf(table, row, row + 1);
    for (const edge of [west, east, south, north]) out.f64(edge);
  }

  const start = (isMulti: boolean) => {
    out.repeat(LITTLE_ENDIAN, 1);
    out.u32(typeNumber(kind, isMulti) + (hasZ ? WITH_Z : 0));
  };
  const positions = (path: Path) => {
    if (kind !== "point") out.u32(path.length);
    for (const at of path) {
      out.f64(table.east[at]!);
      out.f64(table.north[at]!);
      if (hasZ) out.f64(table.height[at]!);
    }
  };
  if (multi) {
    start(true);
    out.u32(parts.length);
  }
  for (const part of parts) {
    start(false);
    if (kind === "area") out.u32(part.length);
    part.forEach(positions);
  }
  return out.take();
}
