import { randomUUID } from "node:crypto";
import { LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { type Db, type Page, type Paging, selectPage, type Tx } from "#server/platform/database/db.ts";
import { nameContains, nameKeyOf } from "#server/platform/names.ts";
import { timestamp } from "#server/platform/time.ts";
import { type Folder, type FolderType, tables } from "./tables.ts";

/** Folders that share one have different names. */
type Place = Pick<Folder, "spaceId" | "type" | "parentId"> & { id?: string };

/** In the trash or not. */
export function readFolder(db: Db, id: string): Promise<Folder | undefined> {
  return tables(db).selectFrom("folders").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function findFolder(db: Db, id: string): Promise<Folder | undefined> {
  const folder = await readFolder(db, id);
  return folder?.trashedAt ? undefined : folder;
}

const liveFolders = (db: Db, spaceId: string, type: FolderType) =>
  tables(db)
    .selectFrom("folders")
    .selectAll()
    .where("spaceId", "=", spaceId)
    .where("type", "=", type)
    .where("trashedAt", "is", null);

/** The last changed first. */
export function listFolders(
  db: Db,
  type: FolderType,
  query: Paging & { spaceId: string; search?: string },
): Promise<Page<Folder>> {
  const matching = liveFolders(db, query.spaceId, type).where(nameContains("nameKey", query.search ?? ""));
  return selectPage(matching.orderBy("updatedAt", "desc").orderBy("id"), query);
}

async function isTaken(db: Db, { id, spaceId, type, parentId }: Place, name: string): Promise<boolean> {
  const namesakes = await liveFolders(db, spaceId, type).where("nameKey", "=", nameKeyOf(name)).execute();
  return namesakes.some((other) => other.parentId === parentId && other.id !== id);
}

async function claimName(db: Db, place: Place, name: string) {
  if (await isTaken(db, place, name)) throw new ApiError("nameTaken", { name });
  return { name, nameKey: nameKeyOf(name) };
}

/** `wanted`, or else with the first number that sets it apart. */
export async function freeFolderName(db: Db, place: Place, wanted: string): Promise<string> {
  let name = wanted;
  for (let number = 2; await isTaken(db, place, name); number++) {
    const suffix = ` (${number})`;
    name = wanted.slice(0, LIMITS.nameLength - suffix.length) + suffix;
  }
  return name;
}

export async function createFolder({ db }: Tx, place: Place, name: string, createdBy: string): Promise<string> {
  const [id, now] = [randomUUID(), timestamp()];
  const named = await claimName(db, place, name);
  await tables(db)
    .insertInto("folders")
    .values({ ...place, ...named, id, createdBy, createdAt: now, updatedAt: now, trashedAt: null })
    .execute();
  return id;
}

async function updateFolder({ db }: Tx, id: string, change: Partial<Folder>): Promise<void> {
  await tables(db)
    .updateTable("folders")
    .set({ ...change, updatedAt: timestamp() })
    .where("id", "=", id)
    .execute();
}

export const touchFolder = (tx: Tx, id: string) => updateFolder(tx, id, {});
export const trashFolder = (tx: Tx, id: string) => updateFolder(tx, id, { trashedAt: timestamp() });

export async function renameFolder(tx: Tx, folder: Folder, name: string): Promise<void> {
  await updateFolder(tx, folder.id, await claimName(tx.db, folder, name));
}

export async function restoreFolder(tx: Tx, folder: Folder): Promise<void> {
  const name = await freeFolderName(tx.db, folder, folder.name);
  await updateFolder(tx, folder.id, { name, nameKey: nameKeyOf(name), trashedAt: null });
}
