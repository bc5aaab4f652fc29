import { Box, IconButton, Menu, Portal } from "@chakra-ui/react";
import { Map, Settings2 } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { type Basemap, hostsOf } from "#core/contract/schemas/basemaps.ts";
import { isVisiting } from "#src/api/visit.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useAuth } from "#src/state/auth.ts";
import {
  chooseBasemap,
  STREET_MAP,
  useAddedBasemaps,
  useBasemapPicker,
  useChosenBasemap,
  useStreetMap,
} from "#src/state/basemaps.ts";
import { ActionItem } from "#src/ui/ActionMenu.tsx";
import type { Command } from "#src/ui/command.ts";

const NONE = "none";

export function useBasemapCommands() {
  const { t } = useTranslation();
  const streets = useChosenBasemap()?.id === STREET_MAP;
  return {
    basemap: { label: t("basemaps.choose"), icon: Map, run: () => useBasemapPicker.setState({ open: true }) },
    streetMap: {
      label: t("commands.streetMap"),
      icon: Map,
      pressed: streets,
      disabledReason: useStreetMap() ? null : t("commands.noStreetMap"),
      run: () => chooseBasemap(streets ? null : STREET_MAP),
    },
  } satisfies Record<string, Command>;
}

function Choice({ id, name, detail, disabled }: { id: string; name: string; detail: string; disabled?: boolean }) {
  return (
    <Menu.RadioItem value={id} valueText={name} disabled={disabled}>
      <Box minW="0" overflowWrap="anywhere">
        {name}
        <Box textStyle="caption" color="fg.muted">
          {detail}
        </Box>
      </Box>
      <Menu.ItemIndicator />
    </Menu.RadioItem>
  );
}

function Choices() {
  const { t } = useTranslation();
  const [street, chosen] = [useStreetMap(), useChosenBasemap()];
  const { data: added = [], error, refetch } = useAddedBasemaps();
  // No live event tells of the administrator's changes.
  useEffect(() => void refetch(), [refetch]);
  const [, navigate] = useLocation();
  const manages = useAuth().user?.administrator && !isVisiting();
  const onEarth = useSheet().frame.kind === "earth";

  const choice = (source: Basemap) => (
    <Choice key={source.id} id={source.id} name={source.name} detail={new URL(hostsOf(source)[0] ?? source.url).host} />
  );
  const heading = (text: string) => (
    <Box px="2" pt="2" pb="1" textStyle="caption" color="fg.muted" fontWeight="semibold">
      {text}
    </Box>
  );
  const imagery = added.filter((source) => source.imagery);
  const from = location.pathname + location.search + location.hash;
  return (
    <>
      <Menu.RadioItemGroup
        value={chosen?.id ?? NONE}
        onValueChange={({ value }) => chooseBasemap(value === NONE ? null : value)}
      >
        <Choice id={NONE} name={t("basemaps.none")} detail={t("basemaps.noneHelp")} />
        {street && choice(street)}
        {added.filter((source) => !source.imagery).map(choice)}
        {imagery.length > 0 && heading(t("basemaps.satellite"))}
        {imagery.map(choice)}
        {imagery.length === 0 && !isVisiting() && (
          <Choice id="satellite" name={t("basemaps.satellite")} detail={t("basemaps.noSatellite")} disabled />
        )}
      </Menu.RadioItemGroup>
      <Box px="2" py="1.5" mt="1" borderTopWidth="1px" textStyle="caption" color="fg.muted">
        {error?.message ?? (onEarth ? t("basemaps.privacy") : t("basemaps.notOnGrid"))}
      </Box>
      {manages && (
        <ActionItem
          label={t("basemaps.manage")}
          icon={Settings2}
          run={() => navigate("/user-center?section=basemaps", { state: { from } })}
        />
      )}
    </>
  );
}

export function BasemapPicker() {
  const { t } = useTranslation();
  const { open } = useBasemapPicker();
  return (
    <Menu.Root
      lazyMount
      unmountOnExit
      open={open}
      onOpenChange={(change) => useBasemapPicker.setState({ open: change.open })}
      positioning={{ placement: "left-start" }}
    >
      <Menu.Trigger asChild>
        <IconButton
          aria-label={t("basemaps.title")}
          title={t("basemaps.title")}
          variant="ghost"
          colorPalette="gray"
          color="fg.muted"
        >
          <Map />
        </IconButton>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content w="280px" colorPalette="gray">
            <Choices />
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
