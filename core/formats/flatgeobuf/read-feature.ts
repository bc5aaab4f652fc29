import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { checkRoom } from "#core/formats/vector/binary.ts";
import { numberText } from "#core/formats/vector/columns.ts";
import type { Tree } from "#core/formats/vector/geometry-tree.ts";
import { type Table, textAt } from "./read-table.ts";

const GEOMETRY = { ends: 0, xy: 1, z: 2, type: 6, parts: 7 };
const [POLYGON, MULTIPOLYGON] = [3, 6];
export const [BOOLEAN, DATE_TIME] = [2, 13];
const BINARY = 14;

/** The shortest digits that give the same 32 bits, so that 0.1 stays 0.1. */
function floatText(value: number): string {
  for (let digits = 1; digits < 9; digits++)
    if (Math.fround(Number(value.toPrecision(digits))) === value) return numberText(Number(value.toPrecision(digits)));
  return numberText(Number(value.toPrecision(9)));
}

/** By a column's type. Those that follow are texts, each after its length. */
export const SCALARS: [bytes: number, read: (view: DataView, at: number) => unknown][] = [
  [1, (view, at) => view.getInt8(at)],
  [1, (view, at) => view.getUint8(at)],
  [1, (view, at) => view.getUint8(at) !== 0],
  [2, (view, at) => view.getInt16(at, true)],
  [2, (view, at) => view.getUint16(at, true)],
  [4, (view, at) => view.getInt32(at, true)],
  [4, (view, at) => view.getUint32(at, true)],
  [8, (view, at) => view.getBigInt64(at, true)],
  [8, (view, at) => view.getBigUint64(at, true)],
  [4, (view, at) => floatText(view.getFloat32(at, true))],
  [8, (view, at) => numberText(view.getFloat64(at, true))],
];

/** Hands over each value with its column's number. A binary one is null. */
export function readProperties(
  feature: Table,
  types: number[],
  onValue: (column: number, value: string | null) => void,
): void {
  const { view } = feature;
  const [start, length] = feature.vector(1, 1);
  for (let at = start; at + 2 < start + length;) {
    const column = view.getUint16(at, true);
    const type = types[column];
    if (type === undefined) throw new RangeError("no such column");
    const scalar = SCALARS[type];
    const size = scalar ? scalar[0] : 4 + view.getUint32(at + 2, true);
    checkRoom(view, at + 2, size);
    onValue(column, scalar ? String(scalar[1](view, at + 2)) : type === BINARY ? null : textAt(view, at + 6, size - 4));
    at += 2 + size;
  }
}

export function treeOf(root: Table, layerType: number): Tree {
  const { view } = root;
  // Tables may point at one another, so that a few bytes would stand for endless geometry.
  let room = view.byteLength;
  function read(geometry: Table, inherited: number, depth: number): Tree {
    const type = geometry.number(GEOMETRY.type, 1) || inherited;
    const [[plan, length], [heights, heightCount], [ends, endCount]] = [
      geometry.vector(GEOMETRY.xy, 8),
      geometry.vector(GEOMETRY.z, 8),
      geometry.vector(GEOMETRY.ends, 4),
    ];
    if (depth > READ_LIMITS.depth || (room -= 4 + length * 8 + endCount * 4) < 0)
      throw new RangeError("endless geometry");
    const paths: number[][] = [];
    for (let part = 0, nth = 0; part < Math.max(endCount, 1) && length > 0; part++) {
      const end = endCount > 1 ? view.getUint32(ends + part * 4, true) : length / 2;
      if (end * 2 > length) throw new RangeError("no such vertex");
      const vertices: number[] = [];
      for (; nth < end; nth++) {
        const height = nth < heightCount ? view.getFloat64(heights + nth * 8, true) : NaN;
        vertices.push(view.getFloat64(plan + nth * 16, true), view.getFloat64(plan + nth * 16 + 8, true), height, 0);
      }
      paths.push(vertices);
    }
    return {
      type,
      paths,
      members: geometry
        .tables(GEOMETRY.parts)
        .map((part) => read(part, type === MULTIPOLYGON ? POLYGON : 0, depth + 1)),
    };
  }
  return read(root, layerType, 0);
}
