import { useMemo } from "react";
import { workspaceCamera } from "#src/map/camera.ts";
import { Footprints } from "#src/map/Footprints.tsx";
import { toMap } from "#src/map/frame.ts";
import { MapCanvas } from "#src/map/MapCanvas.tsx";
import { Points } from "#src/map/Points.tsx";
import { useSheet } from "#src/map/use-sheet.ts";
import { usePlace } from "#src/state/address.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { openProject, useProjects } from "#src/state/project.ts";
import { BoxSelection } from "./BoxSelection.tsx";
import { useDrawnLayers } from "./use-drawn-layers.ts";
import { usePicking } from "./use-picking.ts";
import { useSelectionInView } from "./use-selection-in-view.ts";
import { useStaleLink } from "./use-stale-link.ts";
import { useView } from "./use-view.ts";
import { useWanted } from "./use-wanted.ts";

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

export default function WorkspaceMap() {
  const { frame, ruler, layers } = useSheet();
  const drawn = useDrawnLayers(layers);
  const picking = usePicking(drawn, frame);
  const overPoint = useMapFocus((focus) => focus.hovered !== null);
  const typed = useMapFocus((focus) => focus.marker);
  const marker = useMemo(() => typed && toMap(frame, typed), [frame, typed]);
  const projectOpen = usePlace("project") !== null;
  useStaleLink();
  useView(frame);
  useWanted(frame);
  useSelectionInView(drawn, frame);

  return (
    <>
      <MapCanvas
        camera={workspaceCamera}
        frame={frame}
        gridSystem={ruler.system}
        cursor={overPoint ? "pointer" : undefined}
        {...picking}
      >
        {!projectOpen && <ProjectFootprints />}
        <Points camera={workspaceCamera} frame={frame} sets={drawn} marker={marker} />
      </MapCanvas>
      <BoxSelection />
    </>
  );
}
