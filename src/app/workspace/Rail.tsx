import { Circle, Flex, IconButton, Spacer } from "@chakra-ui/react";
import { PanelLeftClose, PanelLeftOpen } from "lucide-react";
import type { MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { useSearch } from "wouter";
import { useInspecting } from "#src/features/inspector/Inspector.tsx";
import { addressOf, DRAWER_PATHS, type DrawerPath, useDrawerPath } from "#src/state/address.ts";
import { closeInspector, toggleDrawer, usePanels } from "#src/state/panels.ts";
import { useScreen } from "#src/state/preferences.ts";
import { useImports } from "#src/state/project.ts";
import { Hint } from "#src/ui/Hint.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { DRAWERS, showDrawer } from "./drawers.ts";

export function Rail() {
  const { t } = useTranslation();
  const screen = useScreen();
  const current = useDrawerPath();
  const collapsed = usePanels((panels) => panels.drawerCollapsed);
  const covered = useInspecting() && screen !== "wide";
  const waiting = useImports().data?.some(({ status }) => status === "asking" || status === "refused");
  const phone = screen === "phone";
  // The links' addresses hold the project and the selection.
  useSearch();

  function choose(event: MouseEvent, path: DrawerPath) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const uncover = covered && !DRAWERS[path].bottom;
    if (uncover) closeInspector();
    if (path === current && !uncover) toggleDrawer();
    else showDrawer(path);
  }

  return (
    <Flex
      as="nav"
      aria-label={t("workspace.drawers")}
      align="center"
      gap="1"
      flexShrink="0"
      bg="bg.panel"
      pointerEvents="auto"
      {...(phone
        ? {
            h: "48px",
            gap: "0",
            justify: "space-between",
            borderTopWidth: "1px",
          }
        : { direction: "column", w: "48px", py: "1", borderEndWidth: "1px" })}
    >
      {DRAWER_PATHS.map((path) => {
        const { name, icon: Icon } = DRAWERS[path];
        const title = t(`workspace.drawer.${name}`);
        const here = path === current;
        return (
          <Hint key={path} text={title} side={phone ? "top" : "right"}>
            <IconButton
              asChild
              {...(phone && { flex: "1", minW: "0", px: "0" })}
              size="sm"
              variant={here ? "subtle" : "ghost"}
              colorPalette={here ? "accent" : "gray"}
              color={here ? "accent.fg" : "fg.muted"}
            >
              <a
                href={addressOf({ drawer: path })}
                aria-label={title}
                aria-current={here ? "page" : undefined}
                onClick={(event) => choose(event, path)}
              >
                <Icon style={{ width: 18, height: 18 }} />
                {path === "/map" && waiting && (
                  <Circle size="2" bg="orange.500" position="absolute" top="1" insetEnd="1" />
                )}
              </a>
            </IconButton>
          </Hint>
        );
      })}
      {!phone && (
        <>
          <Spacer />
          <ToolButton
            size="sm"
            icon={collapsed ? PanelLeftOpen : PanelLeftClose}
            label={t("commands.toggleDrawer")}
            onClick={toggleDrawer}
          />
        </>
      )}
    </Flex>
  );
}
