import { usePanels } from "#src/state/panels.ts";
import { Box, Flex } from "@chakra-ui/react";
import { useEffect } from "react";
import type { Visit } from "#core/contract/schemas/shares.ts";
import { Dock } from "#src/app/workspace/Dock.tsx";
import { useShortcuts } from "#src/app/workspace/shortcuts.ts";
import { BasemapPicker } from "#src/features/basemaps/BasemapPicker.tsx";
import { Inspector, useInspecting } from "#src/features/inspector/Inspector.tsx";
import { MapFurniture } from "#src/features/map-view/MapFurniture.tsx";
import WorkspaceMap from "#src/features/map-view/WorkspaceMap.tsx";
import { MeasurePanel } from "#src/features/measure/MeasurePanel.tsx";
import { filterByBox } from "#src/features/points/area-filter.ts";
import { TablePanel } from "#src/features/points/TablePanel.tsx";
import { SharedLayers } from "#src/features/shares/SharedLayers.tsx";
import { StatusBar } from "#src/features/status/StatusBar.tsx";
import { BoxSheet } from "#src/map/BoxSheet.tsx";
import { workspaceCamera } from "#src/map/camera.ts";
import { useScreen } from "#src/state/preferences.ts";
import { useVisitCommands } from "./commands.ts";

/** The workspace's own map, table and inspector, which read from the link while the page is one. */
export default function SharedMap({ visit }: { visit: Visit }) {
  const screen = useScreen();
  const phone = screen === "phone";
  const commands = useVisitCommands(phone);
  const { layers, table, measure, zoomToFit, zoomIn, zoomOut } = commands;
  const inspecting = useInspecting();
  const layerDetails = usePanels((panels) => panels.layerDetails);
  useShortcuts(commands);
  useEffect(() => workspaceCamera.fitAgain(), [layers.pressed, table.pressed, measure.pressed, layerDetails]);

  const side = layers.pressed && <SharedLayers visit={visit} />;
  const bottom = table.pressed && <TablePanel onClose={table.run} />;
  const details = measure.pressed ? <MeasurePanel /> : inspecting && <Inspector />;
  const start = screen === "wide" ? side : !phone && (details || side);
  const end = screen === "wide" && details;
  const under = phone ? bottom || details || side : bottom;

  return (
    <>
      <Box as="main" position="relative" flex="1" minH="0">
        <Box position="absolute" inset="0" dir="ltr">
          <WorkspaceMap />
          <BoxSheet tool={filterByBox} />
        </Box>
        <Flex position="absolute" inset="0" pointerEvents="none">
          {start && <Dock edge="start">{start}</Dock>}
          <Flex direction="column" flex="1" minW="0">
            <Box ref={workspaceCamera.setStage} data-stage position="relative" flex="1" minH="0">
              <MapFurniture
                tools={[layers, table, measure, zoomToFit]}
                corner={<BasemapPicker />}
                zoom={phone ? [] : [zoomIn, zoomOut]}
              />
            </Box>
            {under && <Dock edge="bottom">{under}</Dock>}
          </Flex>
          {end && <Dock edge="end">{end}</Dock>}
        </Flex>
      </Box>
      <StatusBar />
    </>
  );
}
