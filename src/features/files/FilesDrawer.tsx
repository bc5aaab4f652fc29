import { Box, Flex } from "@chakra-ui/react";
import {
  FolderPlus,
  FolderTree as TreeIcon,
  FolderUp,
  FolderX,
  History,
  LayoutList,
  Share2,
  Trash2,
} from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { FolderInfo } from "#core/contract/schemas/folders.ts";
import { ApiError } from "#src/api/api-error.ts";
import { sessionStore } from "#src/api/storage.ts";
import { chooseFolder } from "#src/state/add-files.ts";
import { go, usePlace } from "#src/state/address.ts";
import { openFolder, TRASH, useFolder } from "#src/state/folder.ts";
import { openDialog } from "#src/state/panels.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { type Action, ActionMenu } from "#src/ui/ActionMenu.tsx";
import { AddFilesButton } from "#src/ui/AddFilesButton.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { openFileDialog } from "./file-dialogs.ts";
import { FileDialogs } from "./FileDialogs.tsx";
import { FolderContents, type Order } from "./FolderContents.tsx";
import { FolderPath } from "./FolderPath.tsx";
import { FolderTree } from "./FolderTree.tsx";
import { FolderTypes } from "./FolderTypes.tsx";
import { Trash } from "./Trash.tsx";

const toTop = () => go({ project: null, folder: null });

function FolderMenu({ folder: { id, name, parentId, projectId } }: { folder: FolderInfo }) {
  const { t } = useTranslation();
  const disabledReason = useLacking("editor");
  const subject = { kind: id === projectId ? "project" : "folder", id, name } as const;
  const actions: Action[] = [
    {
      label: t("files.newFolder"),
      icon: FolderPlus,
      disabledReason,
      run: () => openFileDialog({ kind: "newFolder", parentId: id }),
    },
    { label: t("files.addFolder"), icon: FolderUp, disabledReason, run: chooseFolder },
    ...(parentId
      ? [{ label: t("files.share"), icon: Share2, disabledReason, run: () => openDialog({ kind: "share", subject }) }]
      : []),
    ...(projectId
      ? [{ label: t("files.activity"), icon: History, run: () => openDialog({ kind: "activity", projectId }) }]
      : []),
    { label: t("files.allFolders"), icon: LayoutList, run: toTop },
    { label: t("files.trash"), icon: Trash2, run: () => go({ folder: TRASH }) },
  ];
  return <ActionMenu label={t("files.folderMenu")} actions={actions} />;
}

export default function FilesDrawer() {
  const { t } = useTranslation();
  const spaceId = useSpace().id;
  const [named, projectId] = [usePlace("folder"), usePlace("project")];
  const query = useFolder();
  const folder = query.data;
  const [treeShown, showTree] = useState(false);
  const [order, setOrder] = useState<Order>("name");
  const gone = query.error instanceof ApiError && [400, 404].includes(query.error.status);
  useEffect(() => sessionStore.currentFolder.set(folder ? { id: folder.id, name: folder.name } : null), [folder]);

  if (named === TRASH) {
    return (
      <Panel
        title={t("files.trash")}
        actions={<QuietButton onClick={() => go({ folder: null })}>{t("files.back")}</QuietButton>}
      >
        <Trash />
      </Panel>
    );
  }
  const actions = (
    <>
      {folder && !gone && <AddFilesButton />}
      <ToolButton icon={TreeIcon} label={t("files.tree")} pressed={treeShown} onClick={() => showTree(!treeShown)} />
      {folder && !gone && <FolderMenu folder={folder} />}
    </>
  );
  const atTop = named === null && projectId === null;
  return (
    <Panel title={t("files.title")} actions={actions}>
      <Flex direction="column" h="full">
        {treeShown && (
          <Box maxH={atTop ? undefined : "45%"} overflowY="auto" flexShrink="0" borderBottomWidth="1px">
            <FolderTree spaceId={spaceId} currentId={folder?.id} onPick={openFolder} />
          </Box>
        )}
        {atTop ? (
          !treeShown && <FolderTypes />
        ) : gone ? (
          <Empty icon={FolderX} title={t("files.gone")} text={t("files.goneHelp")}>
            <QuietButton onClick={toTop}>{t("files.allFolders")}</QuietButton>
          </Empty>
        ) : (
          <Loaded query={query}>
            {(shown) => (
              <>
                <FolderPath folder={shown} />
                <FolderContents key={shown.id} folder={shown} order={order} onOrder={setOrder} />
              </>
            )}
          </Loaded>
        )}
      </Flex>
      <FileDialogs />
    </Panel>
  );
}
