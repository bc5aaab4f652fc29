import { randomUUID } from "node:crypto";
import { driveOf } from "#tests/server/support/drive.ts";
import { type Area, of } from "./rules.ts";

export const folders: Area = async ({ owner, spaceId, project }) => {
  const drive = await driveOf(owner);
  const root = drive.roots["03"];
  const newFolder = async () => ({ id: await drive.folder(root, randomUUID()) });
  const [folder, file] = [await newFolder(), await drive.file(root, "a.bin")];
  const inSpace = { query: { spaceId } };
  const trashed = async () => {
    const { id } = await newFolder();
    await drive.discard(id);
    return { body: { ids: [id] } };
  };
  return {
    listFolderTypes: ["viewer", inSpace],
    getFolderTree: ["viewer", inSpace],
    createFolder: ["editor", () => ({ body: { parentId: root, name: randomUUID() } })],
    ensureFolders: ["editor", { body: { parentId: root, paths: [["a", "b"]] } }],
    getFolder: ["viewer", of(folder)],
    updateFolder: ["editor", of(folder, { remark: "x" })],
    deleteFolder: ["editor", async () => of(await newFolder())],
    listEntries: ["viewer", { query: { folderId: root } }],
    getFile: ["viewer", of(file)],
    updateFile: ["editor", of(file, { remark: "x" })],
    deleteFile: ["editor", async () => of(await drive.file(root, randomUUID()))],
    deleteEntries: ["editor", async () => ({ body: { ids: [(await newFolder()).id] } })],
    moveEntries: ["editor", { body: { ids: [file.id], folderId: folder.id } }],
    copyEntries: ["editor", { body: { ids: [file.id], folderId: root, onClash: "keepBoth" } }],
    getZipUrl: ["viewer", { body: { ids: [folder.id] } }],
    listFileVersions: ["viewer", of(file)],
    restoreFileVersion: ["editor", of({ id: file.versionId })],
    listTrash: ["viewer", inSpace],
    restoreEntries: ["editor", trashed],
    purgeEntries: ["admin", trashed],
    findPhoto: ["viewer", { ...of(project), query: { cell: "pole.jpg" } }],
    listActivity: ["viewer", of(project)],
    getSpaceUsage: ["viewer", of({ id: spaceId })],
  };
};
