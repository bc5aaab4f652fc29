import { useQueries } from "@tanstack/react-query";
import type { ExportRequest } from "#core/contract/schemas/exports.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { isPlainPoints } from "#core/formats/export/geometry.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { isHidden } from "#core/survey/style/groups.ts";
import { tableOptions, useFeatureTable } from "#src/state/layer-data.ts";
import { useSelection } from "#src/state/selection.ts";
import { isFiltering, queryResult, useTableQuery } from "#src/state/table-query.ts";

export type ScopeName = "all" | "filtered" | "selected" | "several";

export interface Scope {
  count: number;
  /** How many of `count` are in groups that the map does not show. */
  hidden: number;
  pointsAlone: boolean;
  layers: Layer[];
  request: (omitHidden: boolean) => ExportRequest["layers"];
}

function hiddenCount({ style }: Layer, table: FeatureTable | undefined, rows?: ArrayLike<number>): number {
  if (!table?.looks || !style.hiddenGroups?.length) return 0;
  const groups = new Set(style.hiddenGroups);
  const { list, indexes } = table.looks;
  const hidden = list.map(({ group }) => isHidden(group, groups));
  let count = 0;
  for (let i = 0; i < (rows?.length ?? table.count); i++) if (hidden[indexes[rows?.[i] ?? i]!]) count++;
  return count;
}

const whole = ({ version, style }: Layer, omitHidden: boolean) => ({
  versionId: version.id,
  omitGroups: omitHidden ? style.hiddenGroups : undefined,
});

/** What may be exported; null where there is no filter, no selection or no second layer. All keep the table's order. */
export function useScopes(layer: Layer, several: Layer[] | null): Record<ScopeName, Scope | null> {
  const table = useFeatureTable(layer.version).data;
  const query = useTableQuery(layer.id);
  const { rows } = useSelection(table);
  const tables = useQueries({ queries: (several ?? []).map(({ version }) => tableOptions(version)) }).map(
    ({ data }) => data,
  );
  const order = { sort: query.sort };
  const own = { layers: [layer], pointsAlone: !table || isPlainPoints(table) };
  const passing = table && isFiltering(query) ? queryResult(table, query, layer.version).rows : null;

  return {
    all: {
      ...own,
      count: layer.version.count,
      hidden: hiddenCount(layer, table),
      request: (omitHidden) => [{ ...whole(layer, omitHidden), query: order }],
    },
    filtered: passing && {
      ...own,
      count: passing.length,
      hidden: hiddenCount(layer, table, passing),
      request: (omitHidden) => [{ ...whole(layer, omitHidden), query }],
    },
    selected:
      table && rows.length > 0
        ? {
            ...own,
            count: rows.length,
            hidden: 0,
            request: () => [
              { ...whole(layer, false), query: order, featureIds: Array.from(rows, (row) => table.ids[row]!) },
            ],
          }
        : null,
    several: several && {
      count: several.reduce((sum, { version }) => sum + version.count, 0),
      hidden: several.reduce((sum, each, i) => sum + hiddenCount(each, tables[i]), 0),
      pointsAlone: tables.every((each) => !each || isPlainPoints(each)),
      layers: several,
      request: (omitHidden) => several.map((each) => whole(each, omitHidden)),
    },
  };
}
