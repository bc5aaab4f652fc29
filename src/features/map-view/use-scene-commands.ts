import { Box, Rotate3d } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { go, usePlace } from "#src/state/address.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { show3d, useIs3d, useSceneTilts } from "#src/state/scene.ts";
import type { Command } from "#src/ui/command.ts";

export function useSceneCommands() {
  const { t } = useTranslation();
  const [is3d, view, hasLayer] = [useIs3d(), usePlace("view"), useActiveLayer() !== undefined];
  // Once the address says so, 3D stays through a change of drawer.
  useEffect(() => {
    if (is3d && view === null) go({ view: "3d" }, { replace: true });
  }, [is3d, view]);
  return {
    scene: {
      label: t("terrain.scene"),
      icon: Box,
      shortcut: "KeyW",
      pressed: is3d,
      disabledReason: hasLayer ? null : t("commands.needsLayer"),
      run: () => show3d(!is3d),
    },
    tilt: {
      label: t("terrain.tilt"),
      icon: Rotate3d,
      disabledReason: is3d ? null : t("terrain.needs3d"),
      run: () => useSceneTilts.setState(({ count }) => ({ count: count + 1 })),
    },
  } satisfies Record<string, Command>;
}
