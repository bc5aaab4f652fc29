import { Box, Checkbox, chakra, Flex, IconButton } from "@chakra-ui/react";
import { Ellipsis, Folder, MapPin } from "lucide-react";
import { type CSSProperties, createElement, type MouseEvent, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { FolderType } from "#core/contract/folder-types.ts";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { formatDate, formatSize } from "#src/i18n/format.ts";
import { openFolder } from "#src/state/folder.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { ROW_OPENER } from "#src/ui/arrow-keys.ts";
import { iconOf } from "#src/ui/file-icons.ts";
import { OutdatedBadge } from "#src/ui/Outdated.tsx";
import { useEntryActions } from "./entry-actions.ts";
import { openFileDialog } from "./file-dialogs.ts";
import { useFilesOnMap } from "./file-search.ts";
import { startDrag, useDropTarget } from "./moving.ts";
import { useOutdatedCopy } from "./use-outdated-copy.ts";

interface Props {
  entry: Entry;
  folderType: FolderType;
  /** Found below the listed folder, so the row says where. */
  nested: boolean;
  selected: boolean;
  /** What dragging this row moves; null for a user who may not. */
  dragged: (() => Entry[]) | null;
  onSelect: (range: boolean) => void;
  style: CSSProperties;
}

/** Mounted only while its menu is open, since a list has hundreds of rows. */
function Actions({ entry, folderType }: Pick<Props, "entry" | "folderType">) {
  return useEntryActions(entry, folderType).map((action) => <ActionItem key={action.label} {...action} />);
}

export function EntryRow({ entry, folderType, nested, selected, dragged, onSelect, style }: Props) {
  const { t } = useTranslation();
  const { id, kind, name, remark, version, parentName, footprint, updatedAt } = entry;
  const outdated = useOutdatedCopy(version?.id);
  const ranging = useRef(false);
  const target = useDropTarget(version ? null : id);
  const facts = [nested && parentName, version && formatSize(version.size), formatDate(updatedAt)];

  function open({ shiftKey, ctrlKey, metaKey }: MouseEvent) {
    if (shiftKey || ctrlKey || metaKey) onSelect(shiftKey);
    else if (version) openFileDialog({ kind: "details", entry });
    else openFolder(entry);
  }
  const more = (
    <IconButton aria-label={t("common.actionsFor", { name })} variant="ghost" colorPalette="gray" color="fg.muted">
      <Ellipsis />
    </IconButton>
  );
  return (
    <Flex
      as="li"
      aria-label={name}
      position="absolute"
      insetX="2"
      align="center"
      pe="1"
      rounded="md"
      bg={selected ? "accent.subtle" : undefined}
      _hover={{ bg: selected ? "accent.subtle" : "bg.subtle" }}
      style={style}
      draggable={dragged !== null}
      onDragStart={(event) => dragged && startDrag(event, dragged())}
      onPointerEnter={() => useFilesOnMap.setState({ hovered: id })}
      onPointerLeave={() => useFilesOnMap.setState({ hovered: null })}
      {...target}
    >
      <Checkbox.Root
        size="sm"
        px="2"
        h="full"
        checked={selected}
        cursor="pointer"
        minW={{ base: "44px", md: "0" }}
        justifyContent="center"
        onPointerDown={({ shiftKey }) => (ranging.current = shiftKey)}
        onKeyDown={({ shiftKey }) => (ranging.current = shiftKey)}
        onCheckedChange={() => onSelect(ranging.current)}
      >
        <Checkbox.HiddenInput aria-label={t("files.select", { name })} />
        <Checkbox.Control />
      </Checkbox.Root>
      <chakra.button
        type="button"
        display="flex"
        alignItems="center"
        flex="1"
        minW="0"
        h="full"
        gap="2"
        px="1"
        textAlign="start"
        cursor="pointer"
        rounded="md"
        focusVisibleRing="inside"
        onClick={open}
        {...ROW_OPENER}
      >
        <Box color={version ? "fg.muted" : "accent.fg"} flexShrink="0">
          {createElement(kind === "file" ? iconOf(name) : Folder, { size: 18 })}
        </Box>
        <Box minW="0" flex="1">
          <Flex align="center" gap="1.5" title={remark ? `${name}\n${remark}` : name}>
            <Box truncate fontWeight="medium" flexShrink={remark ? 0 : 1} maxW={remark ? "70%" : undefined}>
              {name}
            </Box>
            {version && version.number > 1 && (
              <Box
                textStyle="caption"
                color="fg.muted"
                bg="bg.muted"
                px="1"
                rounded="sm"
                flexShrink="0"
                title={t("files.version", { number: version.number })}
              >
                v{version.number}
              </Box>
            )}
            {outdated && <OutdatedBadge reasons={outdated.outdated} />}
            {footprint && (
              <Box color="fg.muted" flexShrink="0">
                <MapPin size={12} aria-label={t("files.onMap")} />
              </Box>
            )}
            <Box truncate textStyle="caption" color="fg.muted">
              {remark}
            </Box>
          </Flex>
          <Box textStyle="caption" color="fg.muted" truncate fontVariantNumeric="tabular-nums">
            {facts.filter(Boolean).join(" · ")}
          </Box>
        </Box>
      </chakra.button>
      <PopupMenu trigger={more}>
        <Actions entry={entry} folderType={folderType} />
      </PopupMenu>
    </Flex>
  );
}
