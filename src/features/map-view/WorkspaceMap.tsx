import type { Layer } from "#core/contract/schemas/layers.ts";
import { MeasureLine } from "#src/map/MeasureLine.tsx";
import { BulkLayers } from "#src/map/bulk/BulkLayers.tsx";
import { useContents } from "#src/state/contents.ts";
import { showFailure } from "#src/state/editing-queue.ts";
import { measuring, useMarks, useMeasuring } from "#src/state/measuring.ts";
import { lazy, type ReactNode, Suspense, useEffect, useMemo } from "react";
import { workspaceCamera } from "#src/map/camera.ts";
import { Footprints } from "#src/map/Footprints.tsx";
import { MapCanvas } from "#src/map/MapCanvas.tsx";
import { useLayersOnMap } from "#src/map/use-backdrop.ts";
import { useDrawnLayers } from "#src/map/use-drawn-layers.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { usePlace } from "#src/state/address.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { openProject, useProjectOpen, useProjects } from "#src/state/project.ts";
import { BoxSheet } from "#src/map/BoxSheet.tsx";
import { usePainted } from "#src/map/bulk/paint-content.ts";
import { CameraMarks } from "#src/map/photos/CameraMarks.tsx";
import { usePhotosOnShow } from "#src/state/photo-tasks.ts";
import { useRoadOnShow } from "#src/state/roads.ts";
import { tracing, useIs3d, useSectionLine, useTraced, useTracing } from "#src/state/scene.ts";
import { boxSelect } from "./box-select.ts";
import { Features } from "./Features.tsx";
import { usePicking } from "./use-picking.ts";
import { useStaleLink } from "./use-stale-link.ts";
import { useView } from "./use-view.ts";
import { useWanted } from "./use-wanted.ts";

const WorkspaceScene = lazy(() => import("./scene/WorkspaceScene.tsx"));

function ProjectFootprints() {
  const projects = useProjects().data;
  const footprints = useMemo(
    () => projects?.flatMap(({ id, name, footprint }) => (footprint ? { id, name, bounds: footprint } : [])) ?? [],
    [projects],
  );
  return (
    <Footprints
      footprints={footprints}
      highlighted={useMapFocus((focus) => focus.hoveredProject)}
      onOpen={openProject}
    />
  );
}

const OPACITY_BESIDE_ROAD = 0.45;

/** An open road draws itself over fainter layers, and its stations take the place of the points' labels. */
function useLayersBesideRoad(): Layer[] {
  const layers = useLayersOnMap();
  const own = useRoadOnShow(({ road }) => (road?.place ? road.layerIds.join() : null));
  return useMemo(
    () =>
      own === null
        ? layers
        : layers.flatMap((layer) =>
            own.includes(layer.id)
              ? []
              : {
                  ...layer,
                  style: { ...layer.style, labels: [], opacity: (layer.style.opacity ?? 1) * OPACITY_BESIDE_ROAD },
                },
          ),
    [layers, own],
  );
}

export default function WorkspaceMap({ children }: { children?: ReactNode }) {
  const { frame, ruler } = useSheet();
  const [layers, is3d] = [useLayersBesideRoad(), useIs3d()];
  const drawn = useDrawnLayers(layers);
  const { contents } = usePainted(layers);
  const tasks = useContents(layers.filter(({ kind, style }) => style.visible && kind === "photos")).contents;
  const onShow = usePhotosOnShow();
  const [isTracing, traced, { line }] = [useTracing(), useTraced(), useSectionLine()];
  const outline = (isTracing ? traced.map(({ at }) => at) : line).map((at) => ({ at, snapped: false, named: true }));
  const picking = usePicking(drawn, frame);
  const overPoint = useMapFocus((focus) => (focus.hovered ?? focus.hoveredShape) !== null);
  const projectOpen = useProjectOpen();
  const projectId = usePlace("project");
  const marking = useMeasuring();
  const corners = useMarks().map(({ at, snappedTo }) => ({
    at,
    snapped: snappedTo !== null,
    named: Boolean(snappedTo),
  }));
  // Marks mean nothing on another site or sheet.
  useEffect(
    () => () => {
      for (const tool of [measuring, tracing]) tool.send({ type: "leaveSite" });
      useSectionLine.setState({ line: [] });
    },
    [frame, projectId],
  );
  useStaleLink();
  useView(frame);
  useWanted(frame);

  return (
    <>
      <MapCanvas
        camera={workspaceCamera}
        frame={frame}
        gridSystem={ruler.system}
        cursor={overPoint ? "pointer" : marking || isTracing ? "crosshair" : undefined}
        {...picking}
      >
        {!projectOpen && frame.kind === "earth" && <ProjectFootprints />}
        {!is3d && <BulkLayers camera={workspaceCamera} frame={frame} contents={contents} onFailure={showFailure} />}
        {!is3d && tasks.length > 0 && (
          <CameraMarks camera={workspaceCamera} frame={frame} tasks={tasks} shown={onShow} />
        )}
        {children}
        {!is3d && <Features frame={frame} drawn={drawn} />}
        {outline.length > 0 && <MeasureLine camera={workspaceCamera} frame={frame} corners={outline} />}
        {corners.length > 0 && <MeasureLine camera={workspaceCamera} frame={frame} corners={corners} />}
      </MapCanvas>
      {is3d && (
        <Suspense>
          <WorkspaceScene layers={layers} drawn={drawn} />
        </Suspense>
      )}
      <BoxSheet tool={boxSelect} />
    </>
  );
}
