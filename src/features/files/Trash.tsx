import { Box, Button, Flex, Text } from "@chakra-ui/react";
import { Folder, Layers, MapPin, Trash2, Undo2, X } from "lucide-react";
import { createElement, useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import type { TrashItem } from "#core/contract/schemas/folders.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { formatDate, formatSize } from "#src/i18n/format.ts";
import { useList, useWrite } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { iconOf } from "#src/ui/file-icons.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

const ICONS = { folder: Folder, project: MapPin, layer: Layers };
const PAGE = 100;

/** The one deletion that cannot be undone, so the one that asks. */
function Purge({ items, onClose }: { items: TrashItem[]; onClose: () => void }) {
  const { t } = useTranslation();
  const purge = useWrite("purgeEntries", ["file", "space"]);
  const size = formatSize(items.reduce((sum, item) => sum + item.size, 0));
  const footer = (
    <>
      <QuietButton data-autofocus onClick={onClose}>
        {t("common.cancel")}
      </QuietButton>
      <Button
        colorPalette="red"
        loading={purge.isPending}
        onClick={() => purge.mutate({ body: { ids: items.map(({ id }) => id) } }, { onSuccess: onClose })}
      >
        {t("files.purge")}
      </Button>
    </>
  );
  return (
    <Modal title={t("files.purge")} onClose={onClose} footer={footer}>
      {items.length === 1
        ? t("files.purgeOne", { name: items[0]!.name, size })
        : t("files.purgeMany", { count: items.length, size })}
    </Modal>
  );
}

export function Trash() {
  const { t } = useTranslation();
  const trash = useList("listTrash", { query: { spaceId: useSpace().id } });
  const restore = useWrite("restoreEntries", ["file", "folder", "project", "layer"]);
  const [noRestoring, noPurging] = [useLacking("editor"), useLacking("admin")];
  const [purging, setPurging] = useState<TrashItem[] | null>(null);
  const [shown, setShown] = useState(PAGE);
  const [search, setSearch] = useState("");
  const items =
    trash.data?.filter(({ name, parentName }) =>
      searchKeyOf(`${parentName}/${name}`).includes(searchKeyOf(search.trim())),
    ) ?? [];
  return (
    <Loaded query={trash}>
      {(all) =>
        all.length === 0 ? (
          <Empty icon={Trash2} title={t("files.trashEmpty")} text={t("files.trashHelp")} />
        ) : (
          <Box py="3">
            <Text px="4" color="fg.muted">
              {t("files.trashHelp")}
            </Text>
            <Box px="4" mt="2">
              <SearchInput label={t("files.searchTrash")} value={search} onChange={setSearch} />
            </Box>
            <Flex px="4" mt="2" gap="2" wrap="wrap">
              {!noRestoring && items.length > 0 && (
                <QuietButton
                  loading={restore.isPending}
                  onClick={() =>
                    restore.mutate({ body: { ids: items.slice(0, LIMITS.entriesAtOnce).map(({ id }) => id) } })
                  }
                >
                  {t("files.restoreAll", { count: Math.min(items.length, LIMITS.entriesAtOnce) })}
                </QuietButton>
              )}
              {!noPurging && !search && (
                <QuietButton onClick={() => setPurging(items.slice(0, LIMITS.entriesAtOnce))}>
                  {t("files.emptyTrash")}
                </QuietButton>
              )}
            </Flex>
            <Box as="ul" py="2">
              {items.slice(0, shown).map((item) => (
                <ListRow
                  key={item.id}
                  icon={createElement(item.kind === "file" ? iconOf(item.name) : ICONS[item.kind], { size: 16 })}
                  title={item.name}
                  detail={
                    <>
                      <Box truncate>
                        {[item.parentName, item.kind !== "layer" && formatSize(item.size)].filter(Boolean).join(" · ")}
                      </Box>
                      {t("files.keptUntil", { date: formatDate(item.expiresAt) })}
                    </>
                  }
                >
                  <ToolButton
                    icon={Undo2}
                    label={t("files.restore", { name: item.name })}
                    disabledReason={noRestoring}
                    onClick={() => restore.mutate({ body: { ids: [item.id] } })}
                  />
                  <ToolButton
                    icon={X}
                    label={t("files.purge")}
                    disabledReason={noPurging}
                    onClick={() => setPurging([item])}
                  />
                </ListRow>
              ))}
            </Box>
            {items.length > shown && (
              <QuietButton mx="4" onClick={() => setShown(shown + PAGE)}>
                {t("common.showMore")}
              </QuietButton>
            )}
            {purging && <Purge items={purging} onClose={() => setPurging(null)} />}
          </Box>
        )
      }
    </Loaded>
  );
}
