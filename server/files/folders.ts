import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { FOLDER_TYPE_CODES, FOLDER_TYPES, type FolderType, groupsHave } from "#core/contract/folder-types.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { nameContains } from "#server/platform/names.ts";
import { type Page, type Paging, selectPage } from "#server/platform/paging.ts";
import { timestamp } from "#server/platform/time.ts";
import { claimName, namedAs, remarkOf } from "./names.ts";
import { type Folder, tables } from "./tables.ts";

export const allFolders = (db: Db) => tables(db).selectFrom("folders").selectAll();
export const rootsOf = (db: Db, spaceId: string) =>
  allFolders(db).where("spaceId", "=", spaceId).where("parentId", "is", null);

/** In the trash or not. */
export function readFolder(db: Db, id: string): Promise<Folder | undefined> {
  return allFolders(db).where("id", "=", id).executeTakeFirst();
}

export async function findFolder(db: Db, id: string): Promise<Folder | undefined> {
  const folder = await readFolder(db, id);
  return folder?.trashId ? undefined : folder;
}

export async function rootFolderOf({ db }: Pick<Tx, "db">, spaceId: string, type: FolderType): Promise<Folder> {
  return found(await rootsOf(db, spaceId).where("type", "=", type).executeTakeFirst());
}

/** From its root down to itself. */
export async function pathOf(db: Db, folder: Folder): Promise<Folder[]> {
  return folder.parentId ? [...(await pathOf(db, found(await readFolder(db, folder.parentId)))), folder] : [folder];
}

/** A subquery: a folder's id and those of the folders below it, short of any that was deleted by itself. */
export const idsFrom = (folderId: string) => sql<string>`(
  with recursive below (id) as (
    select id from folders where id = ${folderId}
    union all select child.id from below join folders child on child."parentId" = below.id where child."trashedAt" is null)
  select id from below)`;

/** The last changed first. */
export function listProjectFolders(
  db: Db,
  query: Paging & { spaceId: string; search?: string },
): Promise<Page<Folder>> {
  const matching = allFolders(db)
    .where("spaceId", "=", query.spaceId)
    .whereRef("projectId", "=", "id")
    .where("trashedAt", "is", null)
    .where(nameContains("nameKey", query.search ?? ""));
  return selectPage(matching.orderBy("updatedAt", "desc").orderBy("id"), query);
}

export const takesOnlyProjects = ({ type, parentId }: Folder) => type === FOLDER_TYPES.project && parentId === null;

export function checkTakesEntries(folder: Folder): void {
  if (takesOnlyProjects(folder)) throw new ApiError("onlyProjectsHere");
}

/** Refuses `levels` more levels of folders below `parent`, where those would be too many. */
export async function checkDepth(db: Db, parent: Folder, levels: number): Promise<void> {
  const depth = (await pathOf(db, parent)).length - 1 + levels;
  if (depth > LIMITS.folderDepth) throw new ApiError("folderTooDeep", { limit: LIMITS.folderDepth });
}

type NewFolder = Omit<Folder, "createdAt" | "updatedAt" | "trashedAt" | "remark" | "remarkKey">;

async function insertFolder(tx: Tx, fresh: NewFolder): Promise<Folder> {
  const now = timestamp();
  const folder = { ...fresh, ...remarkOf(""), createdAt: now, updatedAt: now, trashedAt: null };
  await tables(tx.db).insertInto("folders").values(folder).execute();
  if (folder.parentId) {
    tx.announce({ subject: "folder", id: folder.id, spaceId: folder.spaceId, projectId: folder.projectId });
    await touchFolder(tx, folder.parentId);
  }
  return folder;
}

export async function createRootFolders(tx: Tx, spaceId: string, kind: Space["kind"]): Promise<void> {
  for (const type of FOLDER_TYPE_CODES.filter((code) => kind === "personal" || groupsHave(code))) {
    const top = { parentId: null, projectId: null, trashId: null, createdBy: "" };
    await insertFolder(tx, { id: randomUUID(), spaceId, type, ...top, ...namedAs("") });
  }
}

/** The name's form is the caller's to check. */
export async function createFolder(tx: Tx, parent: Folder, name: string, createdBy: string): Promise<Folder> {
  checkTakesEntries(parent);
  await checkDepth(tx.db, parent, 1);
  const { id: parentId, spaceId, type, projectId, trashId } = parent;
  const named = await claimName(tx.db, parentId, name);
  return insertFolder(tx, { id: randomUUID(), spaceId, parentId, type, projectId, trashId, ...named, createdBy });
}

export async function createProjectFolder(tx: Tx, root: Folder, name: string, createdBy: string): Promise<Folder> {
  const [id, { id: parentId, spaceId, type }] = [randomUUID(), root];
  const named = await claimName(tx.db, parentId, name);
  return insertFolder(tx, { id, spaceId, parentId, type, projectId: id, trashId: null, ...named, createdBy });
}

/** Marks it as changed, and its project too. */
export async function touchFolder(tx: Tx, id: string): Promise<void> {
  const touch = tables(tx.db).updateTable("folders").set({ updatedAt: timestamp() });
  const { spaceId, projectId } = await touch.where("id", "=", id).returningAll().executeTakeFirstOrThrow();
  if (projectId && projectId !== id) await touch.where("id", "=", projectId).execute();
  tx.announce({ subject: "folder", id, spaceId, projectId });
}
