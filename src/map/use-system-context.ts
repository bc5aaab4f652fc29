import { useState } from "react";
import { isOnEarth } from "#src/state/map-focus.ts";
import { useActiveLayer, useLayers, useProject } from "#src/state/project.ts";
import type { SystemContext } from "#src/ui/systems/SystemPicker.tsx";
import { workspaceCamera } from "./camera.ts";

/** For the system picker. Suggestions are for where the project lies, else for where the map looks. */
export function useSystemContext(): SystemContext {
  const project = useProject().data;
  const layers = useLayers().data ?? [];
  const active = useActiveLayer();
  const [inView] = useState(() => workspaceCamera.placeInView());
  const box = project?.footprint;
  const systems = [project?.system, ...layers.map(({ version }) => version.placement?.system)];
  return {
    near: box ? [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2] : !active || isOnEarth(active.version) ? inView : null,
    site: box,
    inUse: systems.filter((system) => system !== null && system !== undefined),
  };
}
