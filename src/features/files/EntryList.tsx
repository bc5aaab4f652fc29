import { Box, Checkbox, Flex, Text } from "@chakra-ui/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry, FolderInfo } from "#core/contract/schemas/folders.ts";
import { attempt } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useBulkActions } from "./entry-actions.ts";
import { EntryRow } from "./EntryRow.tsx";

const ROW_PIXELS = 48;

interface Props {
  folder: FolderInfo;
  entries: Entry[];
  total: number;
  /** Fetches the next page, and gives all that there then is. */
  loadMore: () => Promise<Entry[]>;
}

export function EntryList({ folder, entries, total, loadMore }: Props) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- No compiler memoises this component.
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 6,
  });
  const [chosen, setChosen] = useState({ ids: new Set<string>(), anchor: "" });
  const selected = entries.filter(({ id }) => chosen.ids.has(id));
  const actions = useBulkActions(selected);
  const mayMove = !useLacking("editor");

  const nearEnd = (rows.getVirtualItems().at(-1)?.index ?? 0) > entries.length - 50 && entries.length < total;
  useEffect(() => {
    if (nearEnd) attempt(loadMore());
  }, [nearEnd, loadMore]);

  function select(index: number, range: boolean) {
    const { id } = entries[index]!;
    const from = range ? entries.findIndex((entry) => entry.id === chosen.anchor) : -1;
    const ids = new Set(chosen.ids);
    if (from >= 0)
      for (const entry of entries.slice(Math.min(from, index), Math.max(from, index) + 1)) ids.add(entry.id);
    else if (!ids.delete(id)) ids.add(id);
    setChosen({ ids, anchor: id });
  }
  async function selectAll(on: boolean) {
    let all = on ? entries : [];
    for (let had = 0; on && all.length < total && all.length > had; all = await loadMore()) had = all.length;
    setChosen({ ids: new Set(all.map(({ id }) => id)), anchor: "" });
  }

  return (
    <>
      <Flex align="center" gap="1" ps="2" pe="3" minH="9" flexShrink="0">
        <Checkbox.Root
          size="sm"
          px="2"
          minW={{ base: "44px", md: "0" }}
          minH={{ base: "44px", md: "8" }}
          justifyContent="center"
          checked={selected.length === 0 ? false : selected.length < total ? "indeterminate" : true}
          onCheckedChange={() => attempt(selectAll(selected.length === 0))}
        >
          <Checkbox.HiddenInput aria-label={t("files.selectAll")} />
          <Checkbox.Control />
        </Checkbox.Root>
        <Text role="status" flex="1" textStyle="caption" color="fg.muted" truncate>
          {selected.length > 0
            ? t("points.selected", { count: selected.length })
            : t("files.itemCount", { count: total })}
        </Text>
        {selected.length > 0 &&
          actions.map(({ run, ...action }) => <ToolButton key={action.label} {...action} onClick={run} />)}
      </Flex>
      <Box
        ref={scroller}
        flex="1"
        minH="192px"
        overflowY="auto"
        userSelect="none"
        onKeyDown={({ key }) => key === "Escape" && attempt(selectAll(false))}
      >
        <Box as="ul" position="relative" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const entry = entries[index]!;
            const isSelected = chosen.ids.has(entry.id);
            return (
              <EntryRow
                key={entry.id}
                entry={entry}
                folderType={folder.type}
                nested={entry.parentId !== folder.id}
                selected={isSelected}
                dragged={mayMove ? () => (isSelected ? selected : [entry]) : null}
                onSelect={(range) => select(index, range)}
                style={{ top: start, height: ROW_PIXELS }}
              />
            );
          })}
        </Box>
      </Box>
    </>
  );
}
