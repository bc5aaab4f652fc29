import type { TFunction } from "i18next";
import { useEffect } from "react";
import { FOLDER_TYPES, type FolderType, keyOfFolderType } from "#core/contract/folder-types.ts";
import type { TreeFolder } from "#core/contract/schemas/folders.ts";
import { addressOf, go, usePlace } from "./address.ts";
import { useProject } from "./project.ts";
import { useList, useReply } from "./server-data.ts";
import { useChosenSpace, useSpace } from "./space.ts";

/** In the address, in place of a folder's id. */
export const TRASH = "trash";

/** The folder that the files drawer lists: the one that the address names, else the open project. */
export function useFolder() {
  const [folderId, projectId] = [usePlace("folder"), usePlace("project")];
  const id = folderId === TRASH ? null : (folderId ?? projectId);
  return useReply("getFolder", id ? { params: { id } } : null);
}

export function useRootId(type: FolderType): string | undefined {
  return useList("listFolderTypes", { query: { spaceId: useSpace().id } }).data?.find((root) => root.type === type)?.id;
}

export const isProjectsRoot = ({ parentId, type }: Pick<TreeFolder, "parentId" | "type">): boolean =>
  parentId === null && type === FOLDER_TYPES.project;

export const folderTitle = (t: TFunction, { parentId, type, name }: TreeFolder): string =>
  parentId === null ? t(`files.type.${keyOfFolderType(type)}.name`) : name;

const placeOfFolder = ({ id, projectId }: Pick<TreeFolder, "id" | "projectId">) =>
  ({ drawer: "/file", project: projectId, folder: id === projectId ? null : id }) as const;

export const addressOfFolder = (folder: TreeFolder): string =>
  addressOf(isProjectsRoot(folder) ? { drawer: "/folder", project: null, folder: null } : placeOfFolder(folder));

export const openFolder = (folder: Pick<TreeFolder, "id" | "projectId">): void => go(placeOfFolder(folder));

/** A link to a project or a folder of another space switches to that space. */
export function useSpaceOfAddress(): void {
  const [project, folder] = [useProject().data, useFolder().data];
  const id = project?.spaceId ?? folder?.spaceId;
  useEffect(() => {
    if (id) useChosenSpace.setState({ id });
  }, [id]);
}
