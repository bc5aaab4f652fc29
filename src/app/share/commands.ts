import { Layers, Minus, Plus, Scan, Table2, Undo2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useSceneCommands } from "#src/features/map-view/use-scene-commands.ts";
import { useTimeCommand } from "#src/features/map-view/use-time-command.ts";
import { useZoomToFit } from "#src/features/map-view/use-zoom-to-fit.ts";
import { useMeasureCommand } from "#src/features/measure/use-measure-command.ts";
import { filterByBox } from "#src/features/points/area-filter.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { isMeasuring, measuring } from "#src/state/measuring.ts";
import { closeInspector } from "#src/state/panels.ts";
import type { Command } from "#src/ui/command.ts";

type Drawer = "layers" | "table";

function stepBack(): void {
  if (isMeasuring()) measuring.send({ type: "escape" });
  else if (!filterByBox.getSnapshot().matches("off")) filterByBox.send({ type: "escape" });
  else closeInspector();
}

/** A phone has room for one sheet, so there a drawer puts away whatever held it. */
export function useVisitCommands(phone: boolean) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<Drawer[]>(phone ? [] : ["layers"]);

  function toggle(drawer: Drawer) {
    if (open.includes(drawer)) return setOpen(open.filter((other) => other !== drawer));
    setOpen(phone ? [drawer] : [...open, drawer]);
    if (!phone) return;
    measuring.send({ type: "putAway" });
    closeInspector();
  }
  const drawer = (name: Drawer) => ({ pressed: open.includes(name), run: () => toggle(name) });
  const measure = useMeasureCommand();
  return {
    layers: { label: t("shares.layers"), icon: Layers, ...drawer("layers") },
    table: { label: t("workspace.drawer.points"), icon: Table2, ...drawer("table") },
    measure: {
      ...measure,
      run() {
        if (phone) setOpen([]);
        measure.run();
      },
    },
    time: useTimeCommand(),
    ...useSceneCommands(),
    zoomToFit: { label: t("commands.zoomToFit"), icon: Scan, shortcut: "KeyF", run: useZoomToFit() },
    zoomIn: { label: t("commands.zoomIn"), icon: Plus, shortcut: "Equal", run: () => workspaceCamera.zoomBy(1) },
    zoomOut: { label: t("commands.zoomOut"), icon: Minus, shortcut: "Minus", run: () => workspaceCamera.zoomBy(-1) },
    stepBack: { label: t("commands.stepBack"), icon: Undo2, shortcut: "Escape", run: stepBack },
  } satisfies Record<string, Command>;
}
