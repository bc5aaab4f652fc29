import { Flex, IconButton, Stack } from "@chakra-ui/react";
import type { ReactElement, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import { BasemapCredit } from "#src/map/BasemapCredit.tsx";
import { workspaceCamera } from "#src/map/camera.ts";
import { ScaleBar } from "#src/map/ScaleBar.tsx";
import { useSheet } from "#src/map/use-sheet.ts";
import { type Command, keysOf } from "#src/ui/command.ts";
import { Hint } from "#src/ui/Hint.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { FLOATING } from "./floating.ts";
import { Legend } from "./Legend.tsx";
import { MapNotice } from "./MapNotice.tsx";
import { TimeSlider } from "./TimeSlider.tsx";
import { useSceneCommands } from "./use-scene-commands.ts";
import { useTimeCommand } from "./use-time-command.ts";

function tool(command: Command) {
  const { icon, label, pressed, disabledReason, run } = command;
  return (
    <ToolButton key={label} {...{ icon, label, pressed, disabledReason }} shortcut={keysOf(command)} onClick={run} />
  );
}

function NorthArrow() {
  const { t } = useTranslation();
  const bearing = useStore(workspaceCamera.state, (state) => state.live?.bearing ?? 0);
  return (
    <Hint text={t("commands.faceNorth")}>
      <IconButton
        aria-label={t("commands.faceNorth")}
        variant="ghost"
        colorPalette="gray"
        color="fg.muted"
        onClick={() => workspaceCamera.faceNorth()}
      >
        <svg viewBox="0 0 20 20" style={{ width: 20, height: 20, rotate: `${-bearing}deg` }}>
          <path d="M10 1l4 9H6z" fill="#e03131" />
          <path d="M10 19l4-9H6z" fill="currentColor" opacity="0.55" />
        </svg>
      </IconButton>
    </Hint>
  );
}

/** What floats over the visible part of the map. */
export function MapFurniture({
  tools,
  zoom,
  corner,
}: {
  tools: Command[] | ReactElement;
  zoom: Command[];
  corner?: ReactNode;
}) {
  const { t } = useTranslation();
  const { frame, ruler } = useSheet();
  const time = useTimeCommand();
  const { scene, tilt } = useSceneCommands();
  return (
    <>
      <Stack
        position="absolute"
        containerType="inline-size"
        zIndex="1"
        top="3"
        insetStart={{ base: "1", md: "14" }}
        insetEnd={{ base: "16", md: "14" }}
        align="center"
        gap="2"
      >
        <Flex role="toolbar" aria-label={t("map.tools")} gap="0.5" p="0.5" {...FLOATING}>
          {Array.isArray(tools) ? tools.map(tool) : tools}
        </Flex>
        <TimeSlider />
        <MapNotice />
      </Stack>
      <Stack position="absolute" top="3" insetEnd="3" gap="0" p="0.5" {...FLOATING}>
        {zoom.map(tool)}
        <NorthArrow />
        {!scene.disabledReason && tool(scene)}
        {scene.pressed ? tool(tilt) : corner}
        {!time.disabledReason && tool(time)}
      </Stack>
      {/* A phone's map is too low to have one above the other. */}
      <Stack
        position="absolute"
        bottom="7"
        insetX="3"
        h="60%"
        direction={{ base: "row", sm: "column" }}
        align={{ base: "end", sm: "start" }}
        justify={{ sm: "end" }}
        gap="2"
      >
        <Legend />
        {!scene.pressed && <ScaleBar camera={workspaceCamera} frame={frame} unit={ruler.system?.unit ?? null} />}
      </Stack>
      {frame.kind === "earth" && !scene.pressed && <BasemapCredit />}
    </>
  );
}
