import { type Bounds, type Feature, type FeatureTable, JOINS, SHAPES, type Vertex } from "./features.ts";
import { type Look, PLAIN } from "./look.ts";
import { takeTexts, textAt } from "./text-column.ts";

function vertexAt({ north, east, height, decimals, joins }: FeatureTable, at: number): Vertex {
  return {
    north: north[at]!,
    east: east[at]!,
    height: Number.isNaN(height[at]) ? null : height[at]!,
    decimals: [decimals[at * 3]!, decimals[at * 3 + 1]!, decimals[at * 3 + 2]!],
    join: JOINS[joins[at]!],
  };
}

export const lookAt = ({ looks }: FeatureTable, row: number): Look =>
  looks ? looks.list[looks.indexes[row]!]! : PLAIN;

export const rowsOf = ({ count }: FeatureTable): number[] => Array.from({ length: count }, (_, row) => row);

export function featureAt(table: FeatureTable, row: number): Feature {
  const first = table.vertexStarts[row]!;
  return {
    id: table.ids[row]!,
    shape: SHAPES[table.shapes[row]!]!,
    name: textAt(table.names, row),
    code: textAt(table.codes, row),
    attributes: Object.fromEntries(table.attributes.map(({ name, values }) => [name, textAt(values, row)])),
    vertices: Array.from({ length: table.vertexStarts[row + 1]! - first }, (_, i) => vertexAt(table, first + i)),
    ...(table.looks?.indexes[row] ? { look: lookAt(table, row) } : {}),
  };
}

/** A new table of these rows, in this order. */
export function takeRows(table: FeatureTable, rows: ArrayLike<number>): FeatureTable {
  const starts = table.vertexStarts;
  const vertexStarts = new Int32Array(rows.length + 1);
  for (let i = 0; i < rows.length; i++)
    vertexStarts[i + 1] = vertexStarts[i]! + starts[rows[i]! + 1]! - starts[rows[i]!]!;

  const vertices = new Int32Array(vertexStarts[rows.length]!);
  for (let i = 0; i < rows.length; i++) {
    for (let to = vertexStarts[i]!, from = starts[rows[i]!]!; to < vertexStarts[i + 1]!;) vertices[to++] = from++;
  }

  const take = <Column extends Float64Array | Uint32Array | Uint8Array>(
    from: Column,
    to: Column,
    at: ArrayLike<number>,
    width = 1,
  ) => {
    for (let i = 0; i < at.length; i++) for (let k = 0; k < width; k++) to[i * width + k] = from[at[i]! * width + k]!;
    return to;
  };
  return {
    count: rows.length,
    ids: take(table.ids, new Float64Array(rows.length), rows),
    shapes: take(table.shapes, new Uint8Array(rows.length), rows),
    names: takeTexts(table.names, rows),
    codes: takeTexts(table.codes, rows),
    attributes: table.attributes.map((column) => ({ ...column, values: takeTexts(column.values, rows) })),
    looks: table.looks && { ...table.looks, indexes: take(table.looks.indexes, new Uint32Array(rows.length), rows) },
    vertexStarts,
    north: take(table.north, new Float64Array(vertices.length), vertices),
    east: take(table.east, new Float64Array(vertices.length), vertices),
    height: take(table.height, new Float64Array(vertices.length), vertices),
    decimals: take(table.decimals, new Uint8Array(vertices.length * 3), vertices, 3),
    joins: take(table.joins, new Uint8Array(vertices.length), vertices),
  };
}

/** The same features, with ids that count up from `first`. */
export function numberedFrom(table: FeatureTable, first: number): FeatureTable {
  const ids = new Float64Array(table.count);
  for (let row = 0; row < ids.length; row++) ids[row] = first + row;
  return { ...table, ids };
}

/** The rows that hold these ids, in table order. Unknown ids are left out. */
export function rowsOfIds(table: FeatureTable, ids: Iterable<number>): Uint32Array {
  const wanted = Float64Array.from(ids).sort();
  // Until a layer is edited, its ids count up from that of its first row.
  const first = table.ids[0] ?? 0;
  const inOrder = wanted.every((id, i) => table.ids[id - first] === id && wanted[i - 1] !== id);
  if (inOrder) return Uint32Array.from(wanted, (id) => id - first);

  const rows: number[] = [];
  for (let row = 0; row < table.count; row++) {
    const id = table.ids[row]!;
    if (wanted[lastAtMost(wanted, id)] === id) rows.push(row);
  }
  return Uint32Array.from(rows);
}

export function rowOfVertex(table: FeatureTable, vertex: number): number {
  return table.north.length === table.count ? vertex : lastAtMost(table.vertexStarts, vertex);
}

/** The last position in ascending `values` that holds at most `value`, or -1. */
function lastAtMost(values: ArrayLike<number>, value: number): number {
  let low = -1;
  for (let high = values.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (values[middle]! <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Null when there is no position. NaN positions are passed over. */
export function boundsOf({ north, east }: { north: ArrayLike<number>; east: ArrayLike<number> }): Bounds | null {
  let minEast = Infinity;
  let minNorth = Infinity;
  let maxEast = -Infinity;
  let maxNorth = -Infinity;
  for (let i = 0; i < north.length; i++) {
    const n = north[i]!;
    const e = east[i]!;
    if (e < minEast) minEast = e;
    if (e > maxEast) maxEast = e;
    if (n < minNorth) minNorth = n;
    if (n > maxNorth) maxNorth = n;
  }
  return minEast <= maxEast ? [minEast, minNorth, maxEast, maxNorth] : null;
}

export function unionOf(all: (Bounds | null)[]): Bounds | null {
  const present = all.filter((bounds) => bounds !== null);
  return boundsOf({ east: present.flatMap((b) => [b[0], b[2]]), north: present.flatMap((b) => [b[1], b[3]]) });
}

/** A byte per vertex, non-zero for those of `rows`. */
export function vertexMask({ vertexStarts, north }: FeatureTable, rows: Iterable<number>): Uint8Array {
  const mask = new Uint8Array(north.length);
  for (const row of rows) for (let at = vertexStarts[row]!; at < vertexStarts[row + 1]!; at++) mask[at] = 1;
  return mask;
}
