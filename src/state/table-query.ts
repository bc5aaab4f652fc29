import { create } from "zustand";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import { vertexMask } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { type ColumnKey, columnsUsedBy, type FeatureQuery } from "#core/survey/query.ts";
import { queryRows } from "#core/survey/run-query.ts";
import { columnKeysOf } from "#core/survey/table/cells.ts";
import { answersAlike } from "#core/survey/table/same-answer.ts";
import { sessionStore } from "#src/api/storage.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";

const NO_QUERY: FeatureQuery = {};
export const useTableQueries = create<Record<string, FeatureQuery>>(() => sessionStore.tableQueries.get());
useTableQueries.subscribe((queries) => sessionStore.tableQueries.set(queries));

/** A layer's sort and filters, which the table, the map and the export dialog share. */
export function useTableQuery(layerId: string | undefined): FeatureQuery {
  return useTableQueries((queries) => queries[layerId ?? ""] ?? NO_QUERY);
}

export const tableQueryOf = (layerId: string): FeatureQuery => useTableQueries.getState()[layerId] ?? NO_QUERY;

export function changeTableQuery(layerId: string, change: (query: FeatureQuery) => FeatureQuery): void {
  useTableQueries.setState((queries) => ({ [layerId]: change(queries[layerId] ?? NO_QUERY) }));
}

/** `query` with its columns under other keys, less those that get null. */
export function withColumnKeys(query: FeatureQuery, keyOf: (column: ColumnKey) => ColumnKey | null): FeatureQuery {
  const moved = <Use extends { column: ColumnKey }>(uses: Use[] = []) =>
    uses.flatMap((use) => (keyOf(use.column) === null ? [] : { ...use, column: keyOf(use.column)! }));
  const { filters, values, sort } = query;
  return { ...query, filters: moved(filters), values: moved(values), sort: moved(sort && [sort])[0] };
}

/** After a new import, a column that was filtered may be gone, and with it the field that would clear the filter. */
export function dropMissingColumns(layerId: string, table: FeatureTable): void {
  const known = columnKeysOf(table);
  if (columnsUsedBy(tableQueryOf(layerId)).every((column) => known.includes(column))) return;
  changeTableQuery(layerId, (query) => withColumnKeys(query, (column) => (known.includes(column) ? column : null)));
}

export function isFiltering({ search, filters = [], values = [], within }: FeatureQuery): boolean {
  return (
    Boolean(search?.trim() || within) || values.length > 0 || filters.some(({ condition }) => condition.trim() !== "")
  );
}

interface Result {
  query: FeatureQuery;
  /** The layer's system, as text. */
  space: string;
  rows: Uint32Array;
  mask: Uint8Array | null;
}

const lastResults = new WeakMap<FeatureTable, Result>();
/** Every edit makes a new table, and most leave the answer as it was. */
const lastTables = new WeakMap<FeatureQuery, WeakRef<FeatureTable>>();

/** The rows in display order, and a byte per vertex of those that pass (null when nothing is filtered). */
export function queryResult(table: FeatureTable, query: FeatureQuery, version: LayerVersion): Result {
  const ruler = rulerOfLayer(version);
  const space = JSON.stringify(ruler);
  const answers = (result?: Result): result is Result => result?.query === query && result.space === space;
  const last = lastResults.get(table);
  if (answers(last)) return last;

  const before = lastTables.get(query)?.deref();
  const known = before && lastResults.get(before);
  const rows = answers(known) && answersAlike(before!, table, query) ? known.rows : queryRows(table, query, ruler);
  const result = { query, space, rows, mask: isFiltering(query) ? vertexMask(table, rows) : null };
  lastResults.set(table, result);
  lastTables.set(query, new WeakRef(table));
  return result;
}
