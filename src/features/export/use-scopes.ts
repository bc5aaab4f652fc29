import type { ExportRequest } from "#core/contract/schemas/exports.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { useLayers } from "#src/state/project.ts";
import { useSelection } from "#src/state/selection.ts";
import { isFiltering, queryResult, useTableQuery } from "#src/state/table-query.ts";

export type ScopeName = "all" | "filtered" | "selected" | "visible";

export interface Scope {
  count: number;
  layers: Layer[];
  request: () => ExportRequest["layers"];
}

/** What may be exported; null where there is no filter, no selection or no second layer. All keep the table's order. */
export function useScopes(layer: Layer): Record<ScopeName, Scope | null> {
  const table = useFeatureTable(layer.version).data;
  const query = useTableQuery(layer.id);
  const { rows } = useSelection(table);
  const visible = useLayers().data?.filter(({ style }) => style.visible) ?? [];
  const versionId = layer.version.id;
  const order = { sort: query.sort };
  const layers = [layer];

  return {
    all: { count: layer.version.count, layers, request: () => [{ versionId, query: order }] },
    filtered:
      table && isFiltering(query)
        ? { count: queryResult(table, query, layer.version).rows.length, layers, request: () => [{ versionId, query }] }
        : null,
    selected:
      table && rows.length > 0
        ? {
            count: rows.length,
            layers,
            request: () => [{ versionId, query: order, featureIds: Array.from(rows, (row) => table.ids[row]!) }],
          }
        : null,
    visible:
      visible.length > 1
        ? {
            count: visible.reduce((sum, { version }) => sum + version.count, 0),
            layers: visible,
            request: () => visible.map(({ version }) => ({ versionId: version.id })),
          }
        : null,
  };
}
