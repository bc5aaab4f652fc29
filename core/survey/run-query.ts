import { containing, numberIn, parseCondition } from "./condition.ts";
import { writtenDigits } from "./digits.ts";
import type { FeatureTable } from "./features.ts";
import { type ColumnKey, type FeatureQuery, FIXED_COLUMNS } from "./query.ts";
import { bulkReader, type TextColumn } from "./text-column.ts";

interface Cells {
  numeric: boolean;
  text: (row: number) => string;
  number: (row: number) => number;
}

const AXES = ["north", "east", "height"] as const;

function textCells(column: TextColumn | undefined): Cells {
  const text = column ? bulkReader(column) : () => "";
  return { numeric: false, text, number: (row) => numberIn(text(row)) };
}

/** A feature's coordinates are those of its first vertex. */
function cellsOf(table: FeatureTable, key: ColumnKey): Cells {
  if (key === "name") return textCells(table.names);
  if (key === "code") return textCells(table.codes);
  const axis = AXES.findIndex((name) => name === key);
  if (axis < 0) return textCells(table.attributes.find(({ name }) => `attribute:${name}` === key)?.values);

  const values = table[AXES[axis]!];
  const number = (row: number) => values[table.vertexStarts[row]!]!;
  const text = (row: number) => writtenDigits(number(row), table.decimals[table.vertexStarts[row]! * 3 + axis]!, 9);
  return { numeric: true, number, text };
}

export function columnKeysOf({ attributes }: FeatureTable): ColumnKey[] {
  return [...FIXED_COLUMNS, ...attributes.map(({ name }) => `attribute:${name}`)];
}

/** The rows that pass, in the order asked for. Empty cells sort last in either direction. */
export function queryRows(table: FeatureTable, { search, filters = [], sort }: FeatureQuery): Uint32Array {
  let rows = new Uint32Array(table.count);
  for (let row = 0; row < rows.length; row++) rows[row] = row;

  for (const { column, condition: typed } of filters) {
    if (typed.trim() === "") continue;
    const cells = cellsOf(table, column);
    const condition = parseCondition(typed, cells.numeric);
    if (!condition) return new Uint32Array();
    rows = rows.filter((row) =>
      condition.kind === "number" ? condition.holds(cells.number(row)) : condition.holds(cells.text(row)),
    );
  }

  if (search?.trim()) {
    const matches = containing(search.trim());
    const columns = [table.names, table.codes, ...table.attributes.map(({ values }) => values)].map(bulkReader);
    rows = rows.filter((row) => columns.some((text) => matches(text(row))));
  }

  if (sort) {
    const keys = sortKeys(cellsOf(table, sort.column), rows, table.count);
    const direction = sort.descending ? -1 : 1;
    for (const row of rows) keys[row] = Number.isNaN(keys[row]) ? Number.MAX_VALUE : keys[row]! * direction;
    rows.sort((a, b) => keys[a]! - keys[b]! || a - b);
  }
  return rows;
}

/** A fixed locale, so that an export on the server has the order of the table in the browser. */
const naturalOrder = new Intl.Collator("en", { numeric: true });

/** A number per row that orders it, NaN for an empty cell. */
function sortKeys(cells: Cells, rows: Uint32Array, count: number): Float64Array {
  const keys = new Float64Array(count);
  const allNumbers = rows.every((row) => !Number.isNaN((keys[row] = cells.number(row))) || cells.text(row) === "");
  if (allNumbers) return keys;

  const distinct = new Set<string>();
  for (const row of rows) distinct.add(cells.text(row));
  distinct.delete("");
  const ranks = new Map<string, number>();
  for (const text of [...distinct].sort(naturalOrder.compare)) ranks.set(text, ranks.size);
  for (const row of rows) keys[row] = ranks.get(cells.text(row)) ?? NaN;
  return keys;
}
