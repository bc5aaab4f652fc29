import type { ColumnType } from "#core/survey/columns.ts";
import { numberIn } from "#core/survey/condition.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { areaOf, lengthOf } from "#core/survey/drawing/figures.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { featureAt, lookAt } from "#core/survey/feature-table.ts";
import { COMPUTED, type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { photoNameOf } from "#core/survey/photos.ts";
import { attributeKey, attributeOf, type ColumnKey, FIXED_COLUMNS } from "#core/survey/query.ts";
import { bulkReader, textAt, type TextColumn } from "#core/survey/text-column.ts";

export const AXES = ["north", "east", "height"] as const;
export type Axis = (typeof AXES)[number];
export const isAxis = (key: ColumnKey): key is Axis => AXES.some((axis) => axis === key);

/** A column as filters, sorting and statistics read it. A cell that means nothing for its row is empty, and NaN. */
export interface Cells {
  type: ColumnType;
  text: (row: number) => string;
  number: (row: number) => number;
}

const [POINT, AREA, TEXT] = (["point", "area", "text"] as const).map((shape) => SHAPES.indexOf(shape));

/** The vertex that says where a feature is, or -1: a line has no one position, but a level one has one height. */
export function vertexFor({ shapes, vertexStarts, height }: FeatureTable, row: number, axis: Axis): number {
  const [first, end] = [vertexStarts[row]!, vertexStarts[row + 1]!];
  if (end - first === 1 || shapes[row] === TEXT) return first;
  if (axis !== "height") return -1;
  for (let at = first + 1; at < end; at++) if (!Object.is(height[at]! + 0, height[first]! + 0)) return -1;
  return first;
}

function axisCells(table: FeatureTable, axis: Axis): Cells {
  const [values, offset] = [table[axis], AXES.indexOf(axis)];
  return {
    type: "number",
    number(row) {
      const at = vertexFor(table, row, axis);
      return at < 0 ? NaN : values[at]!;
    },
    text(row) {
      const at = vertexFor(table, row, axis);
      return at < 0 ? "" : writtenDigits(values[at]!, table.decimals[at * 3 + offset]!, 9);
    },
  };
}

const UNMEASURED = -1;
const measured = new WeakMap<Float64Array, Map<string, Float64Array>>();

/** Each feature is measured when first asked for, and once. An area's length is its perimeter. */
function sizeCells(table: FeatureTable, key: "length" | "area", space: Space): Cells {
  const name = JSON.stringify([key, space]);
  const known = measured.get(table.north) ?? new Map<string, Float64Array>();
  const sizes = known.get(name) ?? new Float64Array(table.count).fill(UNMEASURED);
  measured.set(table.north, known.set(name, sizes));
  const bare = { ...table, attributes: [] };

  function number(row: number): number {
    const shape = table.shapes[row];
    if (key === "area" ? shape !== AREA : shape === POINT || shape === TEXT) return NaN;
    if (sizes[row] === UNMEASURED)
      sizes[row] = (key === "area" ? areaOf : lengthOf)(space, featureAt(bare, row).vertices);
    // As it is shown, so that `=100` finds a line of 100.000.
    return Math.round(sizes[row]! * 1e6) / 1e6;
  }
  return { type: "number", number, text: (row) => writtenDigits(number(row), COMPUTED, 3) };
}

function textCells(text: Cells["text"], type: ColumnType = "text"): Cells {
  const read = type === "number" ? (cell: string) => (cell === "" ? NaN : Number(cell)) : numberIn;
  return { type, text, number: (row) => read(text(row)) };
}

/** `few` is for reading some rows, such as those on the screen, and not all. */
export function cellsOf(table: FeatureTable, key: ColumnKey, space: Space, few = false): Cells {
  const reader = (column: TextColumn) => (few ? (row: number) => textAt(column, row) : bulkReader(column));
  if (key === "name") return textCells(reader(table.names));
  if (key === "code") return textCells(reader(table.codes));
  if (key === "shape") return textCells((row) => SHAPES[table.shapes[row]!]!, "choice");
  if (key === "group") return textCells((row) => lookAt(table, row).group ?? "");
  if (key === "length" || key === "area") return sizeCells(table, key, space);
  if (isAxis(key)) return axisCells(table, key);

  const column = table.attributes.find(({ name }) => name === attributeOf(key));
  if (!column) return textCells(() => "");
  const text = reader(column.values);
  return textCells(column.type === "photo" ? (row) => photoNameOf(text(row)) : text, column.type);
}

export function columnKeysOf({ attributes }: FeatureTable): ColumnKey[] {
  return [...FIXED_COLUMNS, ...attributes.map(({ name }) => attributeKey(name))];
}
