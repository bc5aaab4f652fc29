import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Place } from "#core/survey/crews/position.ts";
import { SHAPES } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";
import { usePlace } from "#src/state/address.ts";
import { indexOptions, loadTable } from "#src/state/layer-data.ts";
import { isOnEarth, useMapFocus } from "#src/state/map-focus.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { currentSelection } from "#src/state/selection.ts";
import { queryClient } from "#src/state/server-data.ts";

/** The one selected feature, where it lies on the Earth: its vertices in WGS 84. */
export function useSelectedFeature() {
  const [version, selected] = [useActiveLayer()?.version, usePlace("selected")];
  return useQuery({
    queryKey: ["selectedFeature", version?.id, selected],
    enabled: Boolean(version && selected && isOnEarth(version)),
    gcTime: 0,
    async queryFn() {
      const [table, index] = await Promise.all([loadTable(version!), queryClient.fetchQuery(indexOptions(version!))]);
      const { 0: row, length } = currentSelection(table).rows;
      if (row === undefined || length > 1) return null;
      const first = table.vertexStarts[row]!;
      const vertices = Array.from({ length: table.vertexStarts[row + 1]! - first }, (_, at): Place => ({
        latitude: index.north(first + at),
        longitude: index.east(first + at),
      }));
      if (vertices.some(({ latitude }) => Number.isNaN(latitude))) return null;
      return { name: textAt(table.names, row), shape: SHAPES[table.shapes[row]!]!, vertices };
    },
  }).data;
}

/** The point to walk to: a coordinate that was typed into the search, else the selected point. */
export function useTarget(): (Place & { name: string }) | null {
  const { t } = useTranslation();
  const [feature, marker] = [useSelectedFeature(), useMapFocus((focus) => focus.marker)];
  if (marker) return { name: t("crews.own.typed"), longitude: marker[0], latitude: marker[1] };
  return feature?.shape === "point" ? { name: feature.name || t("crews.own.unnamed"), ...feature.vertices[0]! } : null;
}
