import { unionOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { boundsToMap } from "#src/map/frame.ts";
import { useOtherLayers } from "#src/map/use-backdrop.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { placeOf } from "#src/state/address.ts";
import { useCrewDrawer } from "#src/state/crews.ts";
import { closestZoomFor, extentOf, zoomTo } from "#src/state/map-focus.ts";
import { useActiveLayer, useProject, useProjectOpen, useProjects } from "#src/state/project.ts";
import { useRoadOnShow } from "#src/state/roads.ts";

/** Close enough to tell projects apart, and far enough for the world outline to say where they are. */
const OVERVIEW_ZOOM = 5;
const WORLD: Bounds = [-170, -55, 180, 72];

/** Shows the open road or project, or else the crews or every project. */
export function useShowEverything(): () => void {
  const { frame, layers } = useSheet();
  const open = useProjectOpen();
  const area = useProject().data?.system?.area;
  const projects = useProjects().data ?? [];
  const active = useActiveLayer();
  const others = useOtherLayers(frame);

  return () => {
    const road = useRoadOnShow.getState().road?.place;
    if (road) return workspaceCamera.fit(boundsToMap(frame, road.extent));
    const crew = !open && location.pathname === "/crew" && useCrewDrawer.getState().bounds;
    if (crew) return workspaceCamera.fit(crew, 17);
    // Layers with no place may be in grids that have nothing to do with each other.
    const shown = [...others, ...layers].filter(({ id, style }) =>
      frame.kind === "earth" ? style.visible : id === active?.id,
    );
    const fitted = shown.length > 0 ? shown : layers;
    const data = unionOf(fitted.map(({ version }) => extentOf(version)));
    if (data) return workspaceCamera.fit(boundsToMap(frame, data), closestZoomFor(fitted));
    const region = open ? area : unionOf(projects.map(({ footprint }) => footprint));
    const [west, south, east, north] = region ?? WORLD;
    workspaceCamera.fit(boundsToMap(frame, [west, south, east < west ? east + 360 : east, north]), OVERVIEW_ZOOM);
  };
}

/** Shows the selection, or else everything. */
export function useZoomToFit(): () => void {
  const showEverything = useShowEverything();
  const active = useActiveLayer();
  return () => (active && placeOf("selected") ? zoomTo(active, "selection") : showEverything());
}
