import { useMeasuring } from "#src/state/measuring.ts";
import { Button, Flex, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useTakenMap } from "#src/map/sketch/taken-map.ts";
import { useAuth } from "#src/state/auth.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import { showLayerDetails, usePanels } from "#src/state/panels.ts";
import { usePreferences, useScreen } from "#src/state/preferences.ts";
import { usePrinting } from "#src/state/printing.ts";
import { useActiveLayer, useReadOnly } from "#src/state/project.ts";
import { useRoadOnShow } from "#src/state/roads.ts";
import { go } from "#src/state/address.ts";
import { useOpenTaskLayer } from "#src/state/photo-tasks.ts";
import { useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { useIs3d } from "#src/state/scene.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { boxSelect } from "./box-select.ts";
import { FLOATING } from "./floating.ts";

function Notice({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <Flex align="center" gap="1" ps="3" pe={children ? "1" : "3"} py="0.5" minH="9" maxW="full" {...FLOATING}>
      <Text textStyle="caption" color="fg.muted" py="1" minW="0" overflowWrap="anywhere">
        {text}
      </Text>
      {children}
    </Flex>
  );
}

/** A model's own numbers are seldom a grid's, so it needs more than a system. */
function offerPlacing(): void {
  useTerrainDrawer.setState({ tab: "model" });
  go({ drawer: "/rtkmodel" });
}

/** One line under the tools, for the most pressing thing that there is to say about the map. */
export function MapNotice() {
  const { t } = useTranslation();
  const layer = useActiveLayer();
  const readOnly = useReadOnly();
  // The offer would cover what is being worked on, and the picker is a tap away.
  const noRoom = [
    useMeasuring(),
    usePrinting(),
    useTakenMap((state) => state.taken),
    useIs3d(),
    useOpenTaskLayer() !== undefined,
    useScreen() === "phone",
  ].includes(true);
  const road = useRoadOnShow((shown) => shown.road);
  const boxing = useSelector(boxSelect, (snapshot) => !snapshot.matches("off"));
  const detailsOpen = usePanels((panels) => panels.layerDetails);
  const streetMap = useAuth().environment?.streetMap;
  const unasked = usePreferences((preferences) => preferences.streetMap === "unasked");

  if (boxing) return <Notice text={t("map.boxHelp")} />;
  if (road)
    return road.place && (road.place.system?.kind ?? "local") === "local" ? (
      <Notice text={t("roads.plainGrid")} />
    ) : null;
  if (layer && !layer.version.placement) {
    const isModel = layer.kind === "mesh";
    return (
      <Notice text={t("map.notPlaced")}>
        {(!detailsOpen || isModel) && !readOnly && (
          <Button variant="ghost" onClick={() => (isModel ? offerPlacing() : showLayerDetails(layer.id))}>
            {t("map.place")}
          </Button>
        )}
      </Notice>
    );
  }
  if (layer && !isOnEarth(layer.version)) return <Notice text={t("map.plainGrid")} />;
  if (!unasked || !streetMap || noRoom) return null;
  return (
    <Notice text={t("map.streetOffer", { host: new URL(streetMap.tiles, location.href).host })}>
      <Button variant="ghost" onClick={() => usePreferences.setState({ streetMap: "on" })}>
        {t("map.streetOn")}
      </Button>
      <ToolButton icon={X} label={t("map.streetOff")} onClick={() => usePreferences.setState({ streetMap: "off" })} />
    </Notice>
  );
}
