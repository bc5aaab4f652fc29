import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { useShallow } from "zustand/shallow";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { SnapSource } from "#core/survey/drawing/snap.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { isHidden } from "#core/survey/style/groups.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { indexOptions, tableOptions } from "#src/state/layer-data.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";

function withoutHiddenGroups({ looks, vertexStarts, north }: FeatureTable, { style }: Layer): Uint8Array | null {
  if (!looks || !style.hiddenGroups?.length) return null;
  const groups = new Set(style.hiddenGroups);
  const hidden = looks.list.map(({ group }) => isHidden(group, groups));
  const shown = new Uint8Array(north.length).fill(1);
  looks.indexes.forEach((look, row) => hidden[look] && shown.fill(0, vertexStarts[row], vertexStarts[row + 1]));
  return shown;
}

/** The same array for as long as no query's data changes. */
function useDataOf<Data>(results: { data: Data }[]): Data[] {
  return useShallow((each: typeof results) => each.map(({ data }) => data))(results);
}

/** The visible layers of the sheet, each once its features have come. */
export function useSnapSources(): SnapSource[] {
  const { layers } = useSheet();
  const visible = useMemo(() => layers.filter(({ style }) => style.visible), [layers]);
  const indexQueries = useQueries({ queries: visible.map(({ version }) => indexOptions(version)) });
  const tableQueries = useQueries({ queries: visible.map(({ version }) => tableOptions(version)) });
  const [indexes, tables] = [useDataOf(indexQueries), useDataOf(tableQueries)];
  return useMemo(
    () =>
      visible.flatMap((layer, i) => {
        const [{ id, name, version }, index, table] = [layer, indexes[i], tables[i]];
        if (!index || !table) return [];
        return { id, name, space: rulerOfLayer(version), table, index, shown: withoutHiddenGroups(table, layer) };
      }),
    [visible, indexes, tables],
  );
}
