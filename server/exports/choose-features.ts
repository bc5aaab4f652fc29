import { Refusal } from "#core/geodesy/refusal.ts";
import { rowsOfIds, takeRows } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { columnKeysOf, queryRows } from "#core/survey/run-query.ts";
import type { PlannedLayer } from "./tables.ts";

const IDS_LISTED = 10;

/** With both a selection and a query: the selected features that pass, in the query's order. */
export function chosenFeatures(table: FeatureTable, { featureIds, query }: PlannedLayer): FeatureTable {
  if (!query) return featureIds ? takeRows(table, rowsOfIds(table, featureIds)) : table;
  // The whole table is queried, as in the browser, because a column's order depends on all of its cells.
  const rows = queryRows(table, query);
  const selected = featureIds && new Set(featureIds);
  return takeRows(table, selected ? rows.filter((row) => selected.has(table.ids[row]!)) : rows);
}

/** A column that the layer lacks would read as empty, and so filter or sort to no purpose. */
export function checkColumns(table: FeatureTable, { name, query = {} }: PlannedLayer): void {
  const known = columnKeysOf(table);
  const unknown = [...(query.filters ?? []), query.sort].find((use) => use && !known.includes(use.column));
  if (unknown)
    throw new Refusal("exportUnknownColumn", { layer: name, column: unknown.column, columns: known.join(", ") });
}

export function missingIdNotes(table: FeatureTable, { name, featureIds }: PlannedLayer): Note[] {
  if (!featureIds) return [];
  const missing = new Set(featureIds);
  for (const row of rowsOfIds(table, featureIds)) missing.delete(table.ids[row]!);
  if (missing.size === 0) return [];
  const ids = [...missing].slice(0, IDS_LISTED).join(", ") + (missing.size > IDS_LISTED ? ", …" : "");
  return [{ code: "exportIdsMissing", level: "warning", params: { layer: name, number: missing.size, ids } }];
}
