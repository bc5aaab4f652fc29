import { Flex, IconButton, Spacer } from "@chakra-ui/react";
import { Ellipsis, PanelLeftClose, PanelLeftOpen } from "lucide-react";
import type { MouseEvent } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { useSearch } from "wouter";
import { useInspecting } from "#src/features/inspector/Inspector.tsx";
import { addressOf, DRAWER_PATHS, type DrawerPath, useDrawerPath } from "#src/state/address.ts";
import { closeInspector, toggleDrawer, usePanels } from "#src/state/panels.ts";
import { useScreen } from "#src/state/preferences.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { moveAmong } from "#src/ui/arrow-keys.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useLatest } from "#src/ui/use-latest.ts";
import { DRAWERS, showDrawer } from "./drawers.ts";
import { focusDrawer } from "./focus.ts";
import { RailLink } from "./RailLink.tsx";

/** A phone has room for these, one more and a menu, at 44 px each. */
const ON_PHONE: DrawerPath[] = ["/folder", "/map", "/datalist", "/rtk", "/file", "/crew"];

export function Rail() {
  const { t } = useTranslation();
  const screen = useScreen();
  const current = useDrawerPath();
  const collapsed = usePanels((panels) => panels.drawerCollapsed);
  const covered = useInspecting() && screen !== "wide";
  const phone = screen === "phone";
  const shown = phone ? [...ON_PHONE, ON_PHONE.includes(current) ? ("/road" as const) : current] : [...DRAWER_PATHS];
  const titleOf = (path: DrawerPath) => t(`workspace.drawer.${DRAWERS[path].name}`);
  // The links' addresses hold the project and the selection.
  useSearch();

  const onChoose = useLatest(choose);

  function choose(event: MouseEvent, path: DrawerPath) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // A click that no pointer made is Enter. It leads into the drawer, also into the one that is open.
    if (event.detail > 0) return open(path);
    if (path !== current || collapsed || covered) flushSync(() => open(path));
    focusDrawer();
  }

  function open(path: DrawerPath) {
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
      onKeyDown={(event) => moveAmong(event, event.currentTarget.querySelectorAll("a"), phone ? "across" : "down")}
      {...(phone
        ? {
            h: "48px",
            gap: "0",
            justify: "space-between",
            borderTopWidth: "1px",
          }
        : {
            direction: "column",
            w: "48px",
            py: "1",
            overflowY: "auto",
            scrollbarWidth: "none",
            borderEndWidth: "1px",
          })}
    >
      {shown.map((path) => (
        <RailLink
          key={path}
          {...{ path, phone }}
          here={path === current}
          href={addressOf({ drawer: path })}
          onChoose={onChoose}
        />
      ))}
      {phone && (
        <PopupMenu
          trigger={
            <IconButton
              aria-label={t("workspace.moreDrawers")}
              flex="1"
              size="sm"
              variant="ghost"
              colorPalette="gray"
              color="fg.muted"
            >
              <Ellipsis style={{ width: 18, height: 18 }} />
            </IconButton>
          }
        >
          {DRAWER_PATHS.filter((path) => !shown.includes(path)).map((path) => (
            <ActionItem key={path} label={titleOf(path)} icon={DRAWERS[path].icon} run={() => open(path)} />
          ))}
        </PopupMenu>
      )}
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
