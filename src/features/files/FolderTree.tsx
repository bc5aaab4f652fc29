import { Box, chakra, Flex, IconButton } from "@chakra-ui/react";
import { ChevronDown, ChevronRight, Folder, MapPin } from "lucide-react";
import { createElement, useState } from "react";
import { useTranslation } from "react-i18next";
import type { TreeFolder } from "#core/contract/schemas/folders.ts";
import { folderTitle, isProjectsRoot } from "#src/state/folder.ts";
import { useList } from "#src/state/server-data.ts";
import { Loaded } from "#src/ui/states.tsx";
import { useDropTarget } from "./moving.ts";
import { TYPE_ICONS } from "./type-icons.ts";

interface Props {
  spaceId: string;
  currentId?: string;
  onPick: (folder: TreeFolder) => void;
}

interface BranchProps extends Omit<Props, "spaceId"> {
  folder: TreeFolder;
  depth: number;
  childrenOf: Map<string | null, TreeFolder[]>;
  /** The folders above the current one, which start open. */
  trail: Set<string>;
}

function Branch(props: BranchProps) {
  const { t } = useTranslation();
  const { folder, depth, childrenOf, trail, currentId, onPick } = props;
  const [toggled, setOpen] = useState<boolean>();
  const open = toggled ?? trail.has(folder.id);
  const children = childrenOf.get(folder.id) ?? [];
  const title = folderTitle(t, folder);
  const holdsOnlyProjects = isProjectsRoot(folder);
  const current = folder.id === currentId;
  return (
    <li>
      <Flex
        align="center"
        minH="7"
        rounded="md"
        bg={current ? "accent.subtle" : undefined}
        _hover={{ bg: current ? "accent.subtle" : "bg.subtle" }}
        style={{ paddingInlineStart: depth * 14 }}
        {...useDropTarget(holdsOnlyProjects ? null : folder.id)}
      >
        <IconButton
          size="2xs"
          variant="plain"
          color="fg.muted"
          visibility={children.length > 0 ? "visible" : "hidden"}
          aria-label={t("files.subfolders", { name: title })}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? <ChevronDown /> : <ChevronRight />}
        </IconButton>
        <chakra.button
          type="button"
          aria-current={current}
          display="flex"
          alignItems="center"
          gap="2"
          flex="1"
          minW="0"
          h="7"
          cursor="pointer"
          focusVisibleRing="inside"
          onClick={() => (holdsOnlyProjects ? setOpen(!open) : onPick(folder))}
        >
          <Box color="fg.muted" flexShrink="0">
            {createElement(depth === 0 ? TYPE_ICONS[folder.type] : folder.id === folder.projectId ? MapPin : Folder, {
              size: 15,
            })}
          </Box>
          <Box truncate>{title}</Box>
        </chakra.button>
      </Flex>
      {open && (
        <ul>
          {children.map((child) => (
            <Branch key={child.id} {...props} folder={child} depth={depth + 1} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function FolderTree({ spaceId, ...rest }: Props) {
  const { t } = useTranslation();
  return (
    <Loaded query={useList("getFolderTree", { query: { spaceId } })}>
      {(folders) => {
        const childrenOf: BranchProps["childrenOf"] = new Map([
          [null, []],
          ...folders.map(({ id }): [string, TreeFolder[]] => [id, []]),
        ]);
        for (const folder of folders) childrenOf.get(folder.parentId)?.push(folder);
        const parents = new Map(folders.map(({ id, parentId }) => [id, parentId]));
        const trail = new Set<string>();
        for (let id = parents.get(rest.currentId ?? ""); id; id = parents.get(id)) trail.add(id);
        return (
          <Box as="ul" aria-label={t("files.tree")} p="2">
            {childrenOf
              .get(null)!
              .toSorted((a, b) => a.type.localeCompare(b.type))
              .map((folder) => (
                <Branch key={folder.id} {...rest} folder={folder} depth={0} childrenOf={childrenOf} trail={trail} />
              ))}
          </Box>
        );
      }}
    </Loaded>
  );
}
