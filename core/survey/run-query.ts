import { containing, parseCondition } from "./condition.ts";
import type { Space } from "./drawing/space.ts";
import type { FeatureTable } from "./features.ts";
import { attributeKey, type FeatureQuery } from "./query.ts";
import { type Cells, cellsOf } from "./table/cells.ts";
import { areaTest } from "./table/within.ts";

const PLAIN_GRID: Space = { system: null, geographic: false };

/** The rows that pass, in the order asked for. Empty cells sort last in either direction. */
export function queryRows(table: FeatureTable, query: FeatureQuery, space = PLAIN_GRID): Uint32Array {
  const { search, filters = [], values = [], within, sort } = query;
  let rows = new Uint32Array(table.count);
  for (let row = 0; row < rows.length; row++) rows[row] = row;

  for (const { column, values: listed, except = false } of values) {
    const [{ text }, ticked] = [cellsOf(table, column, space), new Set(listed)];
    rows = rows.filter((row) => ticked.has(text(row)) !== except);
  }

  for (const { column, condition: typed } of filters) {
    if (typed.trim() === "") continue;
    const cells = cellsOf(table, column, space);
    const condition = parseCondition(typed, cells.type);
    if (!condition) return new Uint32Array();
    rows = rows.filter((row) =>
      condition.kind === "number" ? condition.holds(cells.number(row)) : condition.holds(cells.text(row)),
    );
  }

  if (search?.trim()) {
    const matches = containing(search.trim());
    const keys = [
      "name",
      "code",
      ...(table.looks ? ["group"] : []),
      ...table.attributes.map(({ name }) => attributeKey(name)),
    ];
    const columns = keys.map((key) => cellsOf(table, key, space).text);
    rows = rows.filter((row) => columns.some((text) => matches(text(row))));
  }

  if (within) rows = rows.filter(areaTest(table, space, within));

  if (sort) {
    const keys = sortKeys(cellsOf(table, sort.column, space), rows, table.count);
    const direction = sort.descending ? -1 : 1;
    for (const row of rows) keys[row] = Number.isNaN(keys[row]) ? Number.MAX_VALUE : keys[row]! * direction;
    rows.sort((a, b) => keys[a]! - keys[b]! || a - b);
  }
  return rows;
}

/** A fixed locale, so that an export on the server has the order of the table in the browser. */
export const naturalOrder = new Intl.Collator("en", { numeric: true });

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
