import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { OVERLAY_COLOUR, overlayOptions, useChosenOverlays } from "#src/state/kml-overlays.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import { useOtherProjects } from "#src/state/other-projects.ts";
import { setOf } from "./draw-layer.ts";
import type { PointSet } from "./drawn-points.ts";
import type { Frame } from "./frame.ts";
import { useMedium } from "./palette.ts";
import { useDataOf } from "./use-drawn-layers.ts";
import { useSheet } from "./use-sheet.ts";

/** The layers of other projects, bottom first, each named with its project. Only on Earth do they share a place. */
export function useOtherLayers({ kind }: Frame): Layer[] {
  const { projects } = useOtherProjects();
  return useMemo(
    () =>
      (kind === "earth" ? projects : []).flatMap(({ name, layers }) =>
        layers
          .filter(({ version }) => isOnEarth(version))
          .map((layer) => ({ ...layer, name: `${name} / ${layer.name}` })),
      ),
    [projects, kind],
  );
}

/** Every layer of the sheet, over those of other projects. Hidden ones are included. */
export function useLayersOnMap(): Layer[] {
  const { frame, layers } = useSheet();
  const others = useOtherLayers(frame);
  return useMemo(() => [...others, ...layers], [others, layers]);
}

/** The project's KML overlays. They are there to be seen, and cannot be picked. */
export function useOverlaySets({ kind }: Frame): PointSet[] {
  const files = useChosenOverlays().data;
  const wanted = (kind === "earth" && files) || [];
  const results = useQueries({ queries: wanted.map((file) => overlayOptions(file)) });
  const overlays = useDataOf(results);
  const medium = useMedium();
  return useMemo(
    () =>
      overlays.flatMap((overlay, i) => {
        if (!overlay) return [];
        const { table, index, hiddenGroups } = overlay;
        const style = { visible: true, colour: OVERLAY_COLOUR, labels: ["name"], hiddenGroups };
        return setOf({ id: `overlay ${i}`, table, index, space: { system: WGS84, geographic: true }, style, medium });
      }),
    [overlays, medium],
  );
}
