import { checkRoom, cutShort, damaged, viewOf } from "#core/formats/vector/binary.ts";
import { type Part, STRIDE } from "#core/formats/vector/geometry.ts";
import { nestRings } from "#core/formats/vector/nest-rings.ts";

// By Esri's "Shapefile Technical Description" (1998). A type is its plain kind, plus 10 with Z or 20 with M.
const [POINT, LINE, POLYGON, MULTIPOINT, MULTIPATCH] = [1, 3, 5, 8, 31];
const [STRIP, FAN, INNER_RING, RING] = [0, 1, 3, 5];
const FILE_CODE = 9994;
const HEADER_BYTES = 100;
const NO_DATA = -1e38;

export interface Shape {
  parts: Part[];
  /** That of its first vertex that has one. */
  measure?: number;
}

/** The content of each record. An editor may rewrite a record elsewhere and leave the old bytes, so the index is followed where there is one. */
export function recordsOf(
  shp: Uint8Array,
  file: string,
  shx?: Uint8Array,
): ((row: number) => DataView) & { count: number } {
  const view = viewOf(shp);
  if (shp.length >= 4 && view.getInt32(0) !== FILE_CODE) throw damaged(file);
  if (shp.length < HEADER_BYTES) throw cutShort(file);
  // Some programs overstate the length, which does no harm where the index shows every record to be there.
  const isShort = view.getUint32(24) * 2 > shp.length;
  if (isShort && !shx) throw cutShort(file);
  const starts: number[] = [];
  if (shx)
    for (let at = HEADER_BYTES, index = viewOf(shx); at + 8 <= shx.length; at += 8)
      starts.push(index.getUint32(at) * 2);
  else
    for (let at = HEADER_BYTES; at + 8 <= view.getUint32(24) * 2; at += 8 + view.getUint32(at + 4) * 2) starts.push(at);

  let total = 0;
  function recordAt(row: number): DataView {
    const end = starts[row]! + 8 > shp.length ? Infinity : starts[row]! + 8 + view.getUint32(starts[row]! + 4) * 2;
    if (end > shp.length) throw isShort ? cutShort(file) : damaged(file);
    const start = starts[row]! + 8;
    // An index that names one record over and over would make a small file endless work.
    if (start <= HEADER_BYTES || (total += end - start) > shp.length) throw damaged(file);
    return viewOf(shp.subarray(start, end));
  }
  return Object.assign(recordAt, { count: starts.length });
}

/** An index is of use only if it is whole. */
export const isSoundIndex = (shx: Uint8Array): boolean =>
  shx.length >= HEADER_BYTES && viewOf(shx).getInt32(0) === FILE_CODE && viewOf(shx).getUint32(24) * 2 === shx.length;

function patchOf(vertices: number[], type: number): Part[] {
  if (type !== STRIP && type !== FAN)
    return [{ kind: type === INNER_RING || type === RING ? "hole" : "ring", vertices }];
  const vertex = (nth: number) => vertices.slice(nth * STRIDE, (nth + 1) * STRIDE);
  return Array.from({ length: Math.max(vertices.length / STRIDE - 2, 0) }, (_, nth) => ({
    kind: "ring",
    vertices: [type === FAN ? 0 : nth, nth + 1, nth + 2, type === FAN ? 0 : nth].flatMap(vertex),
  }));
}

export function shapeOf(record: DataView): Shape {
  const type = record.byteLength === 0 ? 0 : record.getInt32(0, true);
  if (type === 0) return { parts: [] };
  const kind = type === MULTIPATCH ? type : type % 10;
  if (type > MULTIPATCH || ![POINT, LINE, POLYGON, MULTIPOINT, MULTIPATCH].includes(kind))
    throw new RangeError("no such shape");
  const hasZ = type === MULTIPATCH || (type > 10 && type < 20);
  const hasParts = kind !== POINT && kind !== MULTIPOINT;
  const partCount = hasParts ? record.getInt32(36, true) : 0;
  const count = kind === POINT ? 1 : record.getInt32(hasParts ? 40 : 36, true);
  const plan = kind === POINT ? 4 : hasParts ? 44 + partCount * (kind === MULTIPATCH ? 8 : 4) : 40;
  checkRoom(record, 0, partCount * 4);
  checkRoom(record, plan, count * 16);
  // But for a point's, heights and measures each come after their range.
  const range = kind === POINT ? 0 : 16;
  const heights = plan + count * 16 + range;
  const measures = hasZ ? heights + count * 8 + range : heights;

  function verticesOf(from: number, to: number): number[] {
    if (!(from >= 0 && from <= to && to <= count)) throw new RangeError("no such part");
    const vertices: number[] = [];
    for (let nth = from; nth < to; nth++) {
      const height = hasZ ? record.getFloat64(heights + nth * 8, true) : NaN;
      vertices.push(record.getFloat64(plan + nth * 16, true), record.getFloat64(plan + nth * 16 + 8, true), height, 0);
    }
    return vertices;
  }
  let measure: number | undefined;
  for (
    let nth = 0;
    type > 10 && measure === undefined && nth < count && measures + nth * 8 + 8 <= record.byteLength;
    nth++
  ) {
    const value = record.getFloat64(measures + nth * 8, true);
    // Many programs fill the measures of a Z file with zeros.
    if (value > NO_DATA && (value !== 0 || !hasZ)) measure = value;
  }
  if (!hasParts) return { parts: [{ kind: "point", vertices: verticesOf(0, count) }], measure };

  const startOf = (nth: number) => (nth < partCount ? record.getInt32(44 + nth * 4, true) : count);
  const paths = Array.from({ length: partCount }, (_, nth) => verticesOf(startOf(nth), startOf(nth + 1)));
  if (kind === LINE) return { parts: paths.map((vertices) => ({ kind: "line", vertices })), measure };
  if (kind === POLYGON) return { parts: nestRings(paths), measure };
  return {
    parts: paths.flatMap((vertices, nth) => patchOf(vertices, record.getInt32(44 + (partCount + nth) * 4, true))),
    measure,
  };
}
