import { create } from "zustand";
import { vertexMask } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { FeatureQuery } from "#core/survey/query.ts";
import { columnKeysOf, queryRows } from "#core/survey/run-query.ts";
import { sessionStore } from "#src/api/storage.ts";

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

/** After a new import, a column that was filtered may be gone, and with it the field that would clear the filter. */
export function dropMissingColumns(layerId: string, table: FeatureTable): void {
  const { filters = [], sort, search } = tableQueryOf(layerId);
  const exists = ({ column }: { column: string }) => columnKeysOf(table).includes(column);
  if (filters.every(exists) && (!sort || exists(sort))) return;
  changeTableQuery(layerId, () => ({
    search,
    filters: filters.filter(exists),
    sort: sort && exists(sort) ? sort : undefined,
  }));
}

export function isFiltering({ search, filters = [] }: FeatureQuery): boolean {
  return Boolean(search?.trim()) || filters.some(({ condition }) => condition.trim() !== "");
}

const lastResults = new WeakMap<FeatureTable, { query: FeatureQuery; rows: Uint32Array; mask: Uint8Array | null }>();

/** The rows in display order, and a byte per vertex of those that pass (null when nothing is filtered). */
export function queryResult(table: FeatureTable, query: FeatureQuery) {
  const last = lastResults.get(table);
  if (last?.query === query) return last;
  const rows = queryRows(table, query);
  const result = { query, rows, mask: isFiltering(query) ? vertexMask(table, rows) : null };
  lastResults.set(table, result);
  return result;
}
