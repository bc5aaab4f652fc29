import { useQueries } from "@tanstack/react-query";
import type { ExportRequest } from "#core/contract/schemas/exports.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { isPlainPoints } from "#core/formats/export/geometry.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { isHidden } from "#core/survey/style/groups.ts";
import { tableOptions, useFeatureTable } from "#src/state/layer-data.ts";
import { useSelection } from "#src/state/selection.ts";
import { isFiltering, queryResult, useTableQuery } from "#src/state/table-query.ts";

export type ScopeName = "all" | "filtered" | "selected" | "several";

/** Of a scope's features: those in groups that the map does not show, and those that were rejected. */
type LeftOut = Record<"hidden" | "rejected" | "rejectedHidden", number>;
type Options = Record<"omitHidden" | "withRejected", boolean>;

export interface Scope extends LeftOut {
  count: number;
  pointsAlone: boolean;
  layers: Layer[];
  request: (options: Options) => ExportRequest["layers"];
}

const rejectedOf = new WeakMap<FeatureTable, Set<number>>();

/** A rejected point in a hidden group counts as hidden, and in `rejectedHidden` too. */
function leftOut({ style }: Layer, table: FeatureTable | undefined, rows?: ArrayLike<number>): LeftOut {
  const counts = { hidden: 0, rejected: 0, rejectedHidden: 0 };
  if (!table) return counts;
  const rejected = rejectedOf.get(table) ?? rejectedOf.set(table, rejectedRows(table)).get(table)!;
  const groups = new Set(style.hiddenGroups);
  const hidden = table.looks?.list.map(({ group }) => isHidden(group, groups));
  if (rejected.size === 0 && !hidden?.includes(true)) return counts;
  for (let i = 0; i < (rows?.length ?? table.count); i++) {
    const row = rows?.[i] ?? i;
    const isOff = hidden?.[table.looks!.indexes[row]!] === true;
    if (isOff) counts.hidden++;
    if (rejected.has(row)) counts[isOff ? "rejectedHidden" : "rejected"]++;
  }
  return counts;
}

const whole = ({ version, style }: Layer, { omitHidden, withRejected }: Options) => ({
  versionId: version.id,
  omitGroups: omitHidden ? style.hiddenGroups : undefined,
  withRejected: withRejected || undefined,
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
  const ofEach = several?.map((each, i) => leftOut(each, tables[i])) ?? [];
  const sumOf = (key: keyof LeftOut) => ofEach.reduce((sum, counts) => sum + counts[key], 0);

  return {
    all: {
      ...own,
      count: layer.version.count,
      ...leftOut(layer, table),
      request: (options) => [{ ...whole(layer, options), query: order }],
    },
    filtered: passing && {
      ...own,
      count: passing.length,
      ...leftOut(layer, table, passing),
      request: (options) => [{ ...whole(layer, options), query }],
    },
    selected:
      table && rows.length > 0
        ? {
            ...own,
            count: rows.length,
            ...leftOut({ ...layer, style: { ...layer.style, hiddenGroups: [] } }, table, rows),
            request: (options) => [
              {
                ...whole(layer, { ...options, omitHidden: false }),
                query: order,
                featureIds: Array.from(rows, (row) => table.ids[row]!),
              },
            ],
          }
        : null,
    several: several && {
      count: several.reduce((sum, { version }) => sum + version.count, 0),
      hidden: sumOf("hidden"),
      rejected: sumOf("rejected"),
      rejectedHidden: sumOf("rejectedHidden"),
      pointsAlone: tables.every((each) => !each || isPlainPoints(each)),
      layers: several,
      request: (options) => several.map((each) => whole(each, options)),
    },
  };
}
