import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { recordActivity } from "#server/activity/public.ts";
import { found } from "#server/platform/api-error.ts";
import { releaseBlobs } from "#server/platform/blobs/references.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { Purgeable } from "#server/platform/domain.ts";
import { timestamp } from "#server/platform/time.ts";
import { releaseUsage } from "#server/spaces/public.ts";
import { allFolders, pathOf, readFolder, rootFolderOf, rootsOf, takesOnlyProjects } from "./folders.ts";
import { type Item, itemOf, itemsToChange, readItems, updateItem } from "./items.ts";
import { freeName, namedAs } from "./names.ts";
import { type Folder, tables } from "./tables.ts";
import { checkUnused } from "./uses.ts";

/** Has every domain let go of something that is about to be removed. */
export type Release = (tx: Tx, kind: Purgeable, id: string) => Promise<void>;

export async function trashItems(tx: Tx, ids: string[], userId: string): Promise<void> {
  const items = await itemsToChange(tx.db, ids);
  await checkUnused(tx.db, items);
  for (const item of items) {
    await updateItem(tx, item, { trashedAt: timestamp() });
    await recordActivity(tx, { projectId: item.projectId, userId, action: "deleted", subject: item.name });
  }
}

/** What has lost its whole project goes among the incoming data, since the projects' root cannot take it. */
async function shelter(tx: Tx, folder: Folder): Promise<Folder> {
  return takesOnlyProjects(folder) ? rootFolderOf(tx, folder.spaceId, FOLDER_TYPES.dataImport) : folder;
}

const foldersAbove = async (db: Db, { parentId }: Item) => pathOf(db, found(await readFolder(db, parentId!)));

/** Each goes back to its folder or, where that is in the trash, to the nearest above it that is not. */
export async function restoreItems(tx: Tx, ids: string[], userId: string): Promise<void> {
  const waiting = [];
  for (const item of await readItems(tx.db, ids)) {
    if (item.trashedAt) waiting.push({ item, depth: (await foldersAbove(tx.db, item)).length });
  }
  for (const { item } of waiting.sort((a, b) => a.depth - b.depth)) {
    const nearest = (await foldersAbove(tx.db, item)).findLast(({ trashId }) => !trashId)!;
    const home = item.kind === "project" ? nearest : await shelter(tx, nearest);
    const name = await freeName(tx.db, home.id, item.name, item.kind);
    await updateItem(tx, item, { ...namedAs(name), trashedAt: null }, home);
    const projectId = item.kind === "project" ? item.id : home.projectId;
    await recordActivity(tx, { projectId, userId, action: "restored", subject: name });
  }
}

async function purgeFile(tx: Tx, id: string, release: Release): Promise<void> {
  const db = tables(tx.db);
  await release(tx, "file", id);
  for (const version of await db.deleteFrom("fileVersions").where("fileId", "=", id).returning("id").execute()) {
    await releaseUsage(tx, version.id);
    await releaseBlobs(tx, version.id);
  }
  await db.deleteFrom("fileUses").where("fileId", "=", id).execute();
  await db.deleteFrom("footprints").where("fileId", "=", id).execute();
  await db.deleteFrom("files").where("id", "=", id).execute();
}

/** What was deleted from it earlier has its own time in the trash, and passes to `heir`, if there is one. */
async function purgeFolder(tx: Tx, { id, kind }: Item, heir: Folder | null, release: Release): Promise<void> {
  const db = tables(tx.db);
  if (kind === "project") await release(tx, "project", id);
  for (const file of await db.selectFrom("files").select(["id", "trashedAt"]).where("folderId", "=", id).execute()) {
    if (!heir || !file.trashedAt) await purgeFile(tx, file.id, release);
  }
  if (heir) await db.updateTable("files").set({ folderId: heir.id }).where("folderId", "=", id).execute();
  for (const child of await allFolders(tx.db).where("parentId", "=", id).execute()) {
    if (heir && child.trashedAt) await updateItem(tx, itemOf(child), {}, heir);
    else await purgeFolder(tx, itemOf(child), heir, release);
  }
  await release(tx, "folder", id);
  await db.deleteFrom("folders").where("id", "=", id).execute();
}

/** Does nothing to what is not in the trash. */
export async function purgeItem(tx: Tx, id: string, release: Release): Promise<void> {
  const [item] = await readItems(tx.db, [id]);
  if (!item?.trashedAt) return;
  const { kind, spaceId, projectId, parentId } = item;
  if (kind === "file") await purgeFile(tx, id, release);
  else await purgeFolder(tx, item, await shelter(tx, found(await readFolder(tx.db, parentId!))), release);
  tx.announce({ subject: kind === "file" ? "file" : "folder", id, spaceId, projectId });
}

export async function purgeRoots(tx: Tx, spaceId: string, release: Release): Promise<void> {
  for (const root of await rootsOf(tx.db, spaceId).execute()) await purgeFolder(tx, itemOf(root), null, release);
}
