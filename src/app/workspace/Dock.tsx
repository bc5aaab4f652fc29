import { Box } from "@chakra-ui/react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { workspaceCamera } from "#src/map/camera.ts";
import { useLanguage } from "#src/state/language.ts";
import { usePreferences } from "#src/state/preferences.ts";

const EDGES = {
  start: {
    size: "drawerWidth",
    least: 260,
    most: 640,
    grows: 1,
    look: { borderEndWidth: "1px", maxW: "max(34%, 340px)" },
    grip: { insetEnd: "-3px" },
  },
  end: {
    size: "inspectorWidth",
    least: 260,
    most: 640,
    grows: -1,
    look: { borderStartWidth: "1px", maxW: "30%" },
    grip: { insetStart: "-3px" },
  },
  bottom: {
    size: "tableHeight",
    least: 140,
    most: 1200,
    grows: -1,
    look: { borderTopWidth: "1px", maxH: "80%" },
    grip: { top: { base: "-20px", md: "-3px" } },
  },
} as const;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -16, ArrowUp: -16, ArrowRight: 16, ArrowDown: 16 };

/** A panel against one edge of the map. Its size is dragged or stepped with the arrow keys, and remembered. */
export function Dock({
  edge,
  leastHeight,
  children,
}: {
  edge: keyof typeof EDGES;
  leastHeight?: string;
  children: ReactNode;
}) {
  const { t } = useTranslation();
  const { size: setting, least, most, grows, look, grip } = EDGES[edge];
  const size = usePreferences((preferences) => preferences[setting]);
  const upright = edge !== "bottom";
  const sense = useLanguage().direction === "rtl" && upright ? -grows : grows;
  const drag = useRef({ from: 0, size });

  const resize = (from: number, by: number) =>
    usePreferences.setState({ [setting]: Math.round(Math.max(least, Math.min(most, from + by * sense))) });
  const along = (event: PointerEvent) => (upright ? event.clientX : event.clientY);
  function grab(event: PointerEvent<HTMLElement>) {
    const dock = event.currentTarget.parentElement!;
    drag.current = { from: along(event), size: upright ? dock.offsetWidth : dock.offsetHeight };
    event.currentTarget.setPointerCapture(event.pointerId);
    event.preventDefault();
  }

  return (
    <Box
      data-dock
      position="relative"
      flexShrink="0"
      bg="bg.panel"
      pointerEvents="auto"
      style={upright ? { width: size } : { height: size }}
      minH={leastHeight}
      _focusVisible={{ outline: "2px solid {colors.accent.focusRing}", outlineOffset: "-2px" }}
      {...look}
    >
      {children}
      <Box
        role="separator"
        tabIndex={0}
        aria-label={t("workspace.resize")}
        aria-orientation={upright ? "vertical" : "horizontal"}
        aria-valuenow={size}
        aria-valuemin={least}
        aria-valuemax={most}
        position="absolute"
        zIndex="2"
        {...grip}
        {...(upright
          ? { insetY: "0", w: "5px", cursor: "col-resize" }
          : { insetX: "0", h: { base: "24px", md: "5px" }, cursor: "row-resize" })}
        // A finger has no cursor to find the edge by.
        _after={
          upright
            ? undefined
            : {
                content: '""',
                display: { md: "none" },
                position: "absolute",
                top: "21px",
                insetX: "calc(50% - 18px)",
                h: "3px",
                rounded: "full",
                bg: "border.emphasized",
              }
        }
        touchAction="none"
        outline="none"
        _hover={{ bg: "accent.emphasized" }}
        _focusVisible={{ bg: "accent.focusRing" }}
        onPointerDown={grab}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) &&
          resize(drag.current.size, along(event) - drag.current.from)
        }
        onLostPointerCapture={() => workspaceCamera.fitAgain()}
        onKeyDown={({ key }: KeyboardEvent) => key in KEY_STEPS && resize(size, KEY_STEPS[key]!)}
      />
    </Box>
  );
}
