import { useQueries } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { shallow, useShallow } from "zustand/shallow";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { PointIndex } from "#core/survey/point-index.ts";
import { indexOptions, tableOptions } from "#src/state/layer-data.ts";
import { useSurveyDays } from "#src/state/survey-days.ts";
import { dropMissingColumns, isFiltering, queryResult, useTableQueries } from "#src/state/table-query.ts";
import { useTimeRange } from "#src/state/time-range.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { showToast } from "#src/ui/toast.ts";
import { setOf } from "./draw-layer.ts";
import type { PointSet } from "./drawn-points.ts";
import { useMedium } from "./palette.ts";

export interface DrawnLayer extends PointSet {
  layer: Layer;
  table?: FeatureTable;
}

/** The same array for as long as no query's data changes. */
export function useDataOf<Data>(results: { data: Data }[]): Data[] {
  return useShallow((each: typeof results) => each.map(({ data }) => data))(results);
}

const lastDrawn = new WeakMap<PointIndex, { causes: unknown[]; drawn: DrawnLayer }>();

/** So that a change to one layer does not work out the others again. */
function remembered(index: PointIndex, causes: unknown[], draw: () => DrawnLayer): DrawnLayer {
  if (!shallow(lastDrawn.get(index)?.causes, causes)) lastDrawn.set(index, { causes, drawn: draw() });
  return lastDrawn.get(index)!.drawn;
}

/** A layer of points is drawn as soon as its index has come. Its table follows, so that the two do not share the line. */
export function useDrawnLayers(layers: Layer[]): DrawnLayer[] {
  const visible = useMemo(() => layers.filter(({ style }) => style.visible), [layers]);
  const indexQueries = useQueries({ queries: visible.map(({ version }) => indexOptions(version)) });
  const indexes = useDataOf(indexQueries);
  const tableQueries = useQueries({
    queries: visible.map(({ version }, i) => ({ ...tableOptions(version), enabled: indexes[i] !== undefined })),
  });
  const tables = useDataOf(tableQueries);
  const queries = useTableQueries();
  const medium = useMedium();
  const range = useTimeRange((time) => time.range);
  const dayOfLayer = useSurveyDays(range !== null);

  useEffect(() => tables.forEach((table, i) => table && dropMissingColumns(visible[i]!.id, table)), [tables, visible]);

  const failure = [...indexQueries, ...tableQueries].find(({ error }) => error)?.error?.message;
  useEffect(() => {
    if (failure) showToast({ type: "error", title: failure });
  }, [failure]);

  return useMemo(
    () =>
      visible.flatMap((layer, i) => {
        const { id, style, version } = layer;
        const [index, table, query] = [indexes[i], tables[i], queries[id]];
        if (!index) return [];
        if (!table) {
          const isPlain = index.size === version.count && !style.hiddenGroups?.length && !range;
          return isPlain ? { id, layer, index, colour: style.colour, opacity: style.opacity } : [];
        }
        const passing = query && isFiltering(query) ? queryResult(table, query, version).mask : null;
        const time = range && { range, layerDay: dayOfLayer(layer) };
        return remembered(index, [layer, table, passing, medium, range, time?.layerDay], () => ({
          ...setOf({ id, table, index, space: rulerOfLayer(version), style, medium, passing, time }),
          layer,
          table,
        }));
      }),
    [visible, indexes, tables, queries, medium, range, dayOfLayer],
  );
}
