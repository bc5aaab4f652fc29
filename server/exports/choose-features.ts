import type { LayerToExport } from "#core/formats/export/place-layer.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { lookAt, rowsOfIds, takeRows } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { columnsUsedBy } from "#core/survey/query.ts";
import { queryRows } from "#core/survey/run-query.ts";
import { isHidden } from "#core/survey/style/groups.ts";
import { columnKeysOf } from "#core/survey/table/cells.ts";
import { canOverlay } from "#core/survey/table/within.ts";
import type { PlannedLayer } from "./tables.ts";

const IDS_LISTED = 10;

type PlacedLayer = PlannedLayer & Pick<LayerToExport, "coordinates" | "system">;

/** With both a selection and a query: the selected features that pass, in the query's order. */
export function chosenFeatures(table: FeatureTable, layer: PlacedLayer): FeatureTable {
  const { name, featureIds, query, system, coordinates } = layer;
  const space = { system, geographic: coordinates === "geographic" };
  if (query?.within && !canOverlay(query.within, space)) throw new Refusal("areaFilterElsewhere", { layer: name });
  if (!query) return featureIds ? takeRows(table, rowsOfIds(table, featureIds)) : table;
  // The whole table is queried, as in the browser, because a column's order depends on all of its cells.
  const rows = queryRows(table, query, space);
  const selected = featureIds && new Set(featureIds);
  return takeRows(table, selected ? rows.filter((row) => selected.has(table.ids[row]!)) : rows);
}

export function withoutGroups(table: FeatureTable, { name, omitGroups = [] }: PlannedLayer) {
  if (omitGroups.length === 0) return { table, notes: [] };
  const [omitted, found] = [new Set(omitGroups), new Set<string>()];
  const rows: number[] = [];
  for (let row = 0; row < table.count; row++) {
    const { group = "" } = lookAt(table, row);
    if (isHidden(group, omitted)) found.add(group);
    else rows.push(row);
  }
  const groups = [...found].slice(0, IDS_LISTED).join(", ") + (found.size > IDS_LISTED ? ", …" : "");
  const note: Note = {
    code: "exportGroupsOmitted",
    level: "info",
    params: { layer: name, count: table.count - rows.length, groups },
  };
  return { table: takeRows(table, rows), notes: found.size > 0 ? [note] : [] };
}

/** A column that the layer lacks would read as empty, and so filter or sort to no purpose. */
export function checkColumns(table: FeatureTable, { name, query = {} }: PlannedLayer): void {
  const known = columnKeysOf(table);
  const unknown = columnsUsedBy(query).find((column) => !known.includes(column));
  if (unknown) throw new Refusal("exportUnknownColumn", { layer: name, column: unknown, columns: known.join(", ") });
}

export function missingIdNotes(table: FeatureTable, { name, featureIds }: PlannedLayer): Note[] {
  if (!featureIds) return [];
  const missing = new Set(featureIds);
  for (const row of rowsOfIds(table, featureIds)) missing.delete(table.ids[row]!);
  if (missing.size === 0) return [];
  const ids = [...missing].slice(0, IDS_LISTED).join(", ") + (missing.size > IDS_LISTED ? ", …" : "");
  return [{ code: "exportIdsMissing", level: "warning", params: { layer: name, number: missing.size, ids } }];
}
