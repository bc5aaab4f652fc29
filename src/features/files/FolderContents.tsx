import { Box, Flex, IconButton, Menu, Tag, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { ArrowDownAZ, SearchX, SquareDashedMousePointer } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useShallow } from "zustand/shallow";
import { FOLDER_TYPES, keyOfFolderType } from "#core/contract/folder-types.ts";
import type { Entry, FolderInfo } from "#core/contract/schemas/folders.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { openDialog } from "#src/state/panels.ts";
import { PopupMenu } from "#src/ui/ActionMenu.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Failed, Loading } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { EntryList } from "./EntryList.tsx";
import { findByBox, useFilesOnMap } from "./file-search.ts";
import { TYPE_ICONS } from "./type-icons.ts";
import { useEntries } from "./use-entries.ts";

const ORDERS = {
  name: { sort: "name", order: "ascending" },
  nameReversed: { sort: "name", order: "descending" },
  newest: { sort: "updatedAt", order: "descending" },
  oldest: { sort: "updatedAt", order: "ascending" },
  largest: { sort: "size", order: "descending" },
  smallest: { sort: "size", order: "ascending" },
} as const;
export type Order = keyof typeof ORDERS;

export function FolderContents({
  folder,
  order,
  onOrder,
}: {
  folder: FolderInfo;
  order: Order;
  onOrder: (order: Order) => void;
}) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());
  const box = useFilesOnMap((files) => files.box);
  const boxing = useSelector(findByBox, (snapshot) => !snapshot.matches("off"));
  const onEarth = useSheet().frame.kind === "earth";
  const { data, error, refetch, fetchNextPage } = useEntries({
    folderId: folder.id,
    ...ORDERS[order],
    search: search || undefined,
    box: box?.map((edge) => edge.toFixed(9)).join(),
  });
  const loadMore = useCallback(
    async () => (await fetchNextPage({ cancelRefetch: false })).data?.entries ?? [],
    [fetchNextPage],
  );

  // The same array while these are the same, so that a refresh of the list does not redraw the map.
  const listed = useShallow((entries: Entry[]) => entries.filter(({ footprint }) => footprint))(data?.entries ?? []);
  useEffect(() => useFilesOnMap.setState({ listed }), [listed]);
  useEffect(
    () => () => {
      useFilesOnMap.setState({ listed: [], hovered: null, box: null });
      findByBox.send({ type: "escape" });
    },
    [],
  );

  const sorter = (
    <IconButton aria-label={t("files.sort")} variant="ghost" colorPalette="gray" color="fg.muted">
      <ArrowDownAZ />
    </IconButton>
  );
  const empty =
    search || box ? (
      <Empty
        icon={SearchX}
        title={t("common.nothingFound")}
        text={box ? t("files.nothingInBox") : t("common.nothingFoundHelp")}
      />
    ) : (
      <Empty
        icon={TYPE_ICONS[folder.type]}
        title={t("files.empty")}
        text={folder.parentId ? t("files.emptyHelp") : t(`files.type.${keyOfFolderType(folder.type)}.purpose`)}
      >
        {folder.type === FOLDER_TYPES.codeSet && (
          <QuietButton onClick={() => openDialog({ kind: "codeSet" })}>{t("codes.newSet")}</QuietButton>
        )}
      </Empty>
    );
  return (
    <>
      <Flex gap="0.5" ps="4" pe="3" pt="2" flexShrink="0">
        <Box flex="1" me="1">
          <SearchInput label={t("files.search")} value={typed} onChange={setTyped} />
        </Box>
        <ToolButton
          icon={SquareDashedMousePointer}
          label={t("files.findByBox")}
          pressed={boxing}
          disabledReason={onEarth ? null : t("map.plainGrid")}
          onClick={() => findByBox.send({ type: "toggle" })}
        />
        <PopupMenu trigger={sorter}>
          <Menu.RadioItemGroup value={order} onValueChange={({ value }) => onOrder(value as Order)}>
            {Object.keys(ORDERS).map((each) => (
              <Menu.RadioItem key={each} value={each}>
                {t(`files.order.${each}`)}
                <Menu.ItemIndicator />
              </Menu.RadioItem>
            ))}
          </Menu.RadioItemGroup>
        </PopupMenu>
      </Flex>
      {boxing && (
        <Text px="4" pt="2" textStyle="caption" color="fg.muted">
          {t("files.boxHelp")}
        </Text>
      )}
      {box && (
        <Tag.Root mx="4" mt="2" alignSelf="start" flexShrink="0">
          <Tag.Label>{t("files.inBox")}</Tag.Label>
          <Tag.EndElement>
            <Tag.CloseTrigger
              aria-label={t("files.clearBox")}
              cursor="pointer"
              onClick={() => useFilesOnMap.setState({ box: null })}
            />
          </Tag.EndElement>
        </Tag.Root>
      )}
      {folder.remark && (
        <Text px="4" pt="2" color="fg.muted" lineClamp={3} flexShrink="0" title={folder.remark}>
          {folder.remark}
        </Text>
      )}
      {data ? (
        data.total === 0 ? (
          empty
        ) : (
          <EntryList folder={folder} {...data} loadMore={loadMore} />
        )
      ) : error ? (
        <Failed message={error.message} onRetry={() => void refetch()} />
      ) : (
        <Loading />
      )}
    </>
  );
}
