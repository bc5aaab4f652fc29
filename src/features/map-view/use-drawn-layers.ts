import { useQueries } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { PointSet } from "#src/map/drawn-points.ts";
import { indexOptions, tableOptions } from "#src/state/layer-data.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { useSelection } from "#src/state/selection.ts";
import { dropMissingColumns, isFiltering, queryResult, useTableQueries } from "#src/state/table-query.ts";
import { showToast } from "#src/ui/toast.ts";

export interface DrawnLayer extends PointSet {
  layer: Layer;
}

const LONGEST_LABEL = 40;

function labeller(table: FeatureTable, fields: string[]) {
  return (vertex: number): string => {
    const row = rowOfVertex(table, vertex);
    const texts: Record<string, string> = {
      name: textAt(table.names, row),
      code: textAt(table.codes, row),
      height: writtenDigits(table.height[vertex]!, table.decimals[vertex * 3 + 2]!, 3),
    };
    return fields
      .map((field) =>
        texts[field]!.length > LONGEST_LABEL ? `${texts[field]!.slice(0, LONGEST_LABEL)}…` : texts[field],
      )
      .filter(Boolean)
      .join("\n");
  };
}

/** The same array for as long as no query's data changes. */
function useDataOf<Data>(results: { data: Data }[]): Data[] {
  return useShallow((each: typeof results) => each.map(({ data }) => data))(results);
}

/** Each visible layer as soon as its index has come. Its table follows, so that the two do not share the line. */
export function useDrawnLayers(layers: Layer[]): DrawnLayer[] {
  const visible = useMemo(() => layers.filter(({ style }) => style.visible), [layers]);
  const indexQueries = useQueries({ queries: visible.map(({ version }) => indexOptions(version)) });
  const indexes = useDataOf(indexQueries);
  const tableQueries = useQueries({
    queries: visible.map(({ version }, i) => ({ ...tableOptions(version), enabled: indexes[i] !== undefined })),
  });
  const tables = useDataOf(tableQueries);
  const activeId = useActiveLayer()?.id;
  const { mask } = useSelection(tables[visible.findIndex(({ id }) => id === activeId)]);
  const queries = useTableQueries();

  useEffect(() => tables.forEach((table, i) => table && dropMissingColumns(visible[i]!.id, table)), [tables, visible]);

  const failure = indexQueries.find(({ error }) => error)?.error?.message;
  useEffect(() => {
    if (failure) showToast({ type: "error", title: failure });
  }, [failure]);

  return useMemo(
    () =>
      visible.flatMap((layer, i) => {
        const [index, table, query] = [indexes[i], tables[i], queries[layer.id]];
        if (!index) return [];
        const { colour, labels } = layer.style;
        return {
          id: layer.id,
          layer,
          colour,
          index,
          shown: table && query && isFiltering(query) ? queryResult(table, query).mask : null,
          selected: layer.id === activeId ? mask : null,
          labelOf: table && labels.length > 0 ? labeller(table, labels) : undefined,
        };
      }),
    [visible, indexes, tables, queries, activeId, mask],
  );
}
