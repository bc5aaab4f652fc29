import { Box, Stack, Text } from "@chakra-ui/react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Globe, Grid3x3, SearchX } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { replyOptions } from "#src/state/server-data.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";

const SHOWN = 60;

interface Props {
  near: [number, number] | null;
  inUse: CoordinateSystem[];
  onPick: (system: CoordinateSystem) => void;
}

export function CatalogueSearch({ near, inUse, onPick }: Props) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());
  const asking = search !== "" || near !== null;
  const query = { search: search || undefined, longitude: near?.[0], latitude: near?.[1], pageSize: SHOWN };
  const matches = useQuery({
    ...replyOptions("searchSystems", { query }),
    enabled: asking,
    placeholderData: keepPreviousData,
  });
  const familiar = search ? [] : [...new Map(inUse.map((system) => [JSON.stringify(system), system])).values()];

  function pickOnlyMatch(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    // Or it would go on to submit the dialog that this one was opened from.
    event.preventDefault();
    // The list may still be that of what was typed a moment ago.
    const isCurrent = search !== "" && search === typed.trim() && !matches.isPlaceholderData;
    if (isCurrent && matches.data?.total === 1) onPick(matches.data.items[0]!.system);
  }

  const row = (system: CoordinateSystem, areaName?: string) => (
    <ListRow
      key={JSON.stringify(system)}
      mx="0"
      icon={system.kind === "geographic" ? <Globe size={16} /> : <Grid3x3 size={16} />}
      title={system.name}
      detail={[
        system.epsg && `EPSG:${system.epsg}`,
        system.kind === "geographic" ? t("units.name.degree") : t(`units.name.${system.unit}`),
        areaName,
      ]
        .filter(Boolean)
        .join(" · ")}
      onOpen={() => onPick(system)}
    />
  );
  const heading = (text: string) => (
    <Text textStyle="caption" color="fg.muted" fontWeight="semibold" px="2" py="1">
      {text}
    </Text>
  );

  return (
    <Stack gap="2">
      <SearchInput
        data-autofocus
        label={t("systems.search")}
        value={typed}
        onChange={setTyped}
        onKeyDown={pickOnlyMatch}
      />
      <Box h="min(384px, 52dvh)" overflowY="auto">
        {familiar.length > 0 && heading(t("systems.inUse"))}
        <ul>{familiar.map((system) => row(system))}</ul>
        {!asking && <Empty icon={Globe} title={t("systems.searchTitle")} text={t("systems.searchHelp")} />}
        {asking && (
          <Loaded query={matches}>
            {({ items, total }) =>
              total === 0 ? (
                <Empty icon={SearchX} title={t("systems.noMatch")} text={t("systems.noMatchHelp")} />
              ) : (
                <>
                  {heading(
                    !search && near
                      ? t("systems.suggested", { latitude: near[1].toFixed(2), longitude: near[0].toFixed(2) })
                      : t("systems.matches", { count: total }),
                  )}
                  <ul>{items.map(({ system, areaName }) => row(system, areaName))}</ul>
                  {total > items.length && heading(t("systems.narrow"))}
                </>
              )
            }
          </Loaded>
        )}
      </Box>
    </Stack>
  );
}
