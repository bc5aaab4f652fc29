import { useMemo } from "react";
import type { SnapSource } from "#core/survey/drawing/snap.ts";
import { useLayersOnMap } from "#src/map/use-backdrop.ts";
import { useDrawnLayers } from "#src/map/use-drawn-layers.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";

/** What can be picked can be snapped to, once a layer's features have come. */
export function useSnapSources(): SnapSource[] {
  const drawn = useDrawnLayers(useLayersOnMap());
  return useMemo(
    () =>
      drawn.flatMap(({ layer: { id, name, version }, table, index, shapes, shown }) => {
        if (!table) return [];
        const isShown = shapes?.isShown ?? ((row: number) => shown?.[table.vertexStarts[row]!] !== 0);
        return { id, name, space: rulerOfLayer(version), table, index, isShown };
      }),
    [drawn],
  );
}
