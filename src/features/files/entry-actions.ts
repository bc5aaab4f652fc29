import {
  ArchiveRestore,
  Copy,
  Download,
  FolderInput,
  Globe,
  History,
  Layers,
  MapPin,
  Pencil,
  RefreshCw,
  Route,
  Share2,
  Tags,
  Trash2,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import { isArchiveName } from "#core/contract/archive-name.ts";
import { FOLDER_TYPES, type FolderType } from "#core/contract/folder-types.ts";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { isRoadName } from "#core/survey/road/file-name.ts";
import { call } from "#src/api/client.ts";
import { download, saveAddress } from "#src/api/download.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { openDialog } from "#src/state/panels.ts";
import { useImports } from "#src/state/project.ts";
import { openRoad } from "#src/state/roads.ts";
import { attempt, refresh } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import type { Action } from "#src/ui/ActionMenu.tsx";
import { showToast } from "#src/ui/toast.ts";
import { openFileDialog } from "./file-dialogs.ts";
import { useOutdatedCopy } from "./use-outdated-copy.ts";

const changed = () => refresh("file", "folder", "project");

/** What can be done to any number of entries. */
export function useBulkActions(entries: Entry[]): Action[] {
  const { t } = useTranslation();
  const disabledReason = useLacking("editor");
  const ids = entries.map(({ id }) => id);
  const only = entries.length === 1 ? entries[0] : undefined;

  async function remove() {
    await call("deleteEntries", { body: { ids } });
    const undo = {
      label: t("common.undo"),
      onClick: () => attempt(call("restoreEntries", { body: { ids } }).then(changed)),
    };
    showToast({
      type: "info",
      title: only ? t("common.deleted", { name: only.name }) : t("files.deleted", { count: ids.length }),
      action: undo,
    });
    await changed();
  }
  const save = () =>
    only?.version ? download("file-version", only.version.id) : call("getZipUrl", { body: { ids } }).then(saveAddress);
  return [
    { label: only?.version ? t("files.download") : t("files.downloadZip"), icon: Download, run: () => attempt(save()) },
    {
      label: t("files.move"),
      icon: FolderInput,
      disabledReason,
      run: () => openFileDialog({ kind: "transfer", how: "moveEntries", entries }),
    },
    {
      label: t("files.copy"),
      icon: Copy,
      run: () => openFileDialog({ kind: "transfer", how: "copyEntries", entries }),
    },
    { label: t("common.delete"), icon: Trash2, disabledReason, run: () => attempt(remove()) },
  ];
}

export function useEntryActions(entry: Entry, folderType: FolderType): Action[] {
  const { t } = useTranslation();
  const disabledReason = useLacking("editor");
  const onEarth = useSheet().frame.kind === "earth";
  const { id, kind, name, version, footprint, projectId } = entry;
  const pending = useImports().data?.find(({ files }) => files[0]?.versionId === version?.id);
  const outdated = useOutdatedCopy(version?.id);

  async function makeLayer() {
    openDialog({
      kind: "import",
      subject: pending ?? (await call("createImport", { body: { fileVersionId: version!.id } })),
    });
    await refresh("import");
  }
  const own: (Action | false | null | "")[] = [
    !!outdated && {
      label: t("outdated.repeat"),
      icon: RefreshCw,
      run: () => openDialog({ kind: "repeatExport", id: outdated.exportId }),
    },
    version &&
      projectId && {
        label: t("files.import"),
        icon: Layers,
        disabledReason: pending?.status === "reading" ? t("import.reading") : disabledReason,
        run: () => attempt(makeLayer()),
      },
    version &&
      folderType === FOLDER_TYPES.coordinateSystem && {
        label: t("files.applySystem"),
        icon: Globe,
        disabledReason,
        run: () => openFileDialog({ kind: "applySystem", entry }),
      },
    version &&
      folderType === FOLDER_TYPES.codeSet && {
        label: t("codes.edit"),
        icon: Tags,
        disabledReason,
        run: () => openDialog({ kind: "codeSet", file: { versionId: version.id, folderId: entry.parentId } }),
      },
    version &&
      folderType === FOLDER_TYPES.road &&
      isRoadName(name) && { label: t("roads.open"), icon: Route, run: () => openRoad(id) },
    version &&
      isArchiveName(name) && {
        label: t("files.restoreBackup"),
        icon: ArchiveRestore,
        run: () => openDialog({ kind: "restoreBackup", file: { versionId: version.id, name } }),
      },
    version &&
      folderType === FOLDER_TYPES.layerTemplate && {
        label: t("columns.template.use"),
        icon: Layers,
        run: () => openDialog({ kind: "newLayer", template: { name, version } }),
      },
    footprint && onEarth && { label: t("files.showOnMap"), icon: MapPin, run: () => workspaceCamera.fit(footprint) },
    version && { label: t("files.details"), icon: History, run: () => openFileDialog({ kind: "details", entry }) },
    { label: t("files.edit"), icon: Pencil, disabledReason, run: () => openFileDialog({ kind: "edit", entry }) },
    {
      label: t("files.share"),
      icon: Share2,
      disabledReason,
      run: () => openDialog({ kind: "share", subject: { kind, id, name } }),
    },
  ];
  return [...own.filter((action) => action !== false && action !== null && action !== ""), ...useBulkActions([entry])];
}
