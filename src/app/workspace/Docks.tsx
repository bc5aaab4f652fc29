import { Box, Flex } from "@chakra-ui/react";
import { type ComponentType, memo, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Boundary } from "#src/app/Boundary.tsx";
import { lazyPage } from "#src/app/lazy-page.ts";
import { BasemapPicker } from "#src/features/basemaps/BasemapPicker.tsx";
import { useTool } from "#src/features/draw/tools.ts";
import { useHistoryOpen } from "#src/features/history/use-editing-commands.ts";
import { Inspector, useInspecting } from "#src/features/inspector/Inspector.tsx";
import { MapFurniture } from "#src/features/map-view/MapFurniture.tsx";
import { MeasurePanel } from "#src/features/measure/MeasurePanel.tsx";
import { UploadCentre } from "#src/features/uploads/UploadCentre.tsx";
import { workspaceCamera } from "#src/map/camera.ts";
import { type DrawerPath, useDrawerPath } from "#src/state/address.ts";
import { useMeasuring } from "#src/state/measuring.ts";
import { usePanels } from "#src/state/panels.ts";
import { useOpenTaskLayer } from "#src/state/photo-tasks.ts";
import { useScreen } from "#src/state/preferences.ts";
import { usePrinting } from "#src/state/printing.ts";
import { useOpenRoadId } from "#src/state/roads.ts";
import { tracing, useSectionLine, useTracing } from "#src/state/scene.ts";
import { Loading } from "#src/ui/states.tsx";
import { useZoomCommands } from "./commands.ts";
import { Dock } from "./Dock.tsx";
import { DRAWERS } from "./drawers.ts";
import { Rail } from "./Rail.tsx";
import { ToolStrip } from "./ToolStrip.tsx";

const DrawPanel = lazyPage(() => import("#src/features/draw/DrawPanel.tsx"));
const HistoryPanel = lazyPage(() => import("#src/features/history/HistoryPanel.tsx"));
const PrintPanel = lazyPage(() => import("#src/features/print/PrintPanel.tsx"));

const [LIST_HEIGHT, FORM_HEIGHT] = ["62%", "min(400px, 55%)"];
/** The drawers that need more of a phone's screen than the usual sheet. */
const SHEET_HEIGHTS: Partial<Record<DrawerPath, string>> = {
  "/file": LIST_HEIGHT,
  "/crew": LIST_HEIGHT,
  "/rtk": FORM_HEIGHT,
  "/rtkmodel": FORM_HEIGHT,
};

/** The docks follow the layers, which every edit changes. Their contents know best when to be drawn again. */
const Part = memo(function Part({ of: Content }: { of: ComponentType }) {
  useTranslation();
  return (
    <Boundary fallback={<Loading />}>
      <Content />
    </Boundary>
  );
});

function Drawing() {
  const { tool } = useTool();
  return tool && <DrawPanel key={tool} tool={tool} />;
}

function Furniture() {
  const { zoomIn, zoomOut } = useZoomCommands();
  const zoom = useScreen() === "phone" ? [] : [zoomIn, zoomOut];
  return (
    <>
      <MapFurniture tools={<ToolStrip />} corner={<BasemapPicker />} zoom={zoom} />
      <Flex position="absolute" inset="3" bottom="7" align="end" justify="end">
        <UploadCentre />
      </Flex>
    </>
  );
}

/** All that lies over the map. What is left between the docks is the stage, where clicks fall through to the map. */
export function Docks() {
  const screen = useScreen();
  const drawer = useDrawerPath();
  const roadId = useOpenRoadId();
  const hasSection = useSectionLine(({ line }) => line.length > 1);
  const { side: Side, bottom: usual } = DRAWERS[drawer];
  const hasTask = useOpenTaskLayer() !== undefined;
  // A road's tables and a task's photos are there only while one is open, and on a phone they are in its drawer.
  const isWanted =
    {
      "/road": roadId !== null && screen !== "phone",
      "/rtkimg": hasTask && screen !== "phone",
      "/rtkmodel": hasSection,
    }[drawer as string] ?? true;
  const Bottom = isWanted ? usual : undefined;
  const collapsed = usePanels((panels) => panels.drawerCollapsed);
  const layerDetails = usePanels((panels) => panels.layerDetails);
  const inspecting = useInspecting();
  const measuring = useMeasuring();
  const printing = usePrinting();
  const drawing = useTool().tool;
  const isTracing = useTracing();
  const phone = screen === "phone";

  const side = !collapsed && <Part of={Side} />;
  const bottom = Bottom && <Part of={Bottom} />;
  const history = useHistoryOpen() && HistoryPanel;
  const tool = (measuring && MeasurePanel) || (printing && PrintPanel) || (drawing && Drawing);
  // The review, a road and the crews are worked by clicks on the map, so they keep a place that they would have to share.
  const isDrawerPicking =
    (drawer === "/rtk" || drawer === "/crew" || roadId !== null || hasTask || isTracing) &&
    screen !== "wide" &&
    !collapsed;
  const beside = tool || history || (inspecting && !isDrawerPicking && Inspector);
  const inspector = beside && <Part of={beside} />;
  // Where panels share one place, the inspector takes it, except from a table, whose rows are being picked.
  const start = screen === "wide" ? side : !phone && (inspector || side);
  const end = screen === "wide" && inspector;
  const under = phone ? (!collapsed && !tool && bottom) || inspector || side : bottom;
  const sheetHeight = phone ? (roadId ? LIST_HEIGHT : SHEET_HEIGHTS[drawer]) : undefined;
  const leastHeight = hasTask && !tool ? "66%" : under === side ? sheetHeight : roadId ? FORM_HEIGHT : undefined;

  // A map that moved between two clicks of a line would put the second one astray.
  useEffect(() => {
    if (tracing.getSnapshot().matches("off")) workspaceCamera.fitAgain({ centred: printing });
  }, [Bottom, collapsed, layerDetails, printing, sheetHeight]);

  return (
    <Flex position="absolute" inset="0" direction={phone ? "column-reverse" : "row"} pointerEvents="none">
      <Part of={Rail} />
      {start && <Dock edge="start">{start}</Dock>}
      <Flex direction="column" flex="1" minW="0" minH="0">
        <Box ref={workspaceCamera.setStage} data-stage position="relative" flex="1" minH="0">
          <Part of={Furniture} />
        </Box>
        {under && (
          <Dock edge="bottom" leastHeight={leastHeight}>
            {under}
          </Dock>
        )}
      </Flex>
      {end && <Dock edge="end">{end}</Dock>}
    </Flex>
  );
}
