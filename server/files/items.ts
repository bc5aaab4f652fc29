import type { Db, Tx } from "#server/platform/database/db.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { timestamp } from "#server/platform/time.ts";
import { allFolders, idsFrom, pathOf, readFolder, touchFolder } from "./folders.ts";
import { type Folder, tables } from "./tables.ts";

/** What files and folders have in common. For a file, `trashId` is its folder's. */
export interface Item extends Pick<
  Folder,
  "id" | "spaceId" | "name" | "remark" | "projectId" | "trashedAt" | "trashId"
> {
  kind: "root" | "project" | "folder" | "file";
  parentId: string | null;
}

/** SQLite takes 32,766 values in a statement, and a call names at most 10,000 things. */
export async function readItems(db: Db, ids: string[]): Promise<Item[]> {
  const files = await tables(db)
    .selectFrom("files")
    .innerJoin("folders", "folders.id", "files.folderId")
    .select(["files.id", "files.spaceId", "files.name", "files.remark", "files.trashedAt", "folderId as parentId"])
    .select(["projectId", "trashId"])
    .where("files.id", "in", ids)
    .execute();
  const folders = await allFolders(db).where("id", "in", ids).execute();
  const items = [...folders.map(itemOf), ...files.map((file) => ({ ...file, kind: "file" }) as const)];
  const byId = new Map<string, Item>(items.map((item) => [item.id, item]));
  return [...new Set(ids)].flatMap((id) => byId.get(id) ?? []);
}

export function itemOf(folder: Folder): Item {
  return { ...folder, kind: !folder.parentId ? "root" : folder.projectId === folder.id ? "project" : "folder" };
}

/** Nothing, unless every one of them is outside the trash and all are in one space. */
export async function findItems(db: Db, ids: string[]): Promise<{ spaceId: string; items: Item[] } | undefined> {
  const items = await readItems(db, ids);
  const spaceId = items[0]?.spaceId;
  const isWhole = items.length === new Set(ids).size;
  const isLive = items.every((item) => item.spaceId === spaceId && !item.trashedAt && !item.trashId);
  return spaceId && isWhole && isLive ? { spaceId, items } : undefined;
}

/** Without those that lie in another of them, and go along with it. */
export async function outermost(db: Db, items: Item[]): Promise<Item[]> {
  const chosen = new Set(items.map(({ id }) => id));
  const covered = new Set<string | null>();
  for (const parentId of new Set(items.flatMap((item) => item.parentId ?? []))) {
    const path = await pathOf(db, found(await readFolder(db, parentId)));
    if (path.some(({ id }) => chosen.has(id))) covered.add(parentId);
  }
  return items.filter(({ parentId }) => !covered.has(parentId));
}

/** The outermost of them as they are now, for a change that no root may undergo. */
export async function itemsToChange(db: Db, ids: string[]): Promise<Item[]> {
  const { items } = found(await findItems(db, ids));
  if (items.some(({ kind }) => kind === "root")) throw new ApiError("rootFolderFixed");
  return outermost(db, items);
}

type ItemChange = Partial<Pick<Folder, "name" | "nameKey" | "sortKey" | "remark" | "remarkKey" | "trashedAt">>;

/** Every change to a file's or folder's own row ends here. `into` moves it. */
export async function updateItem(tx: Tx, item: Item, change: ItemChange, into?: Folder): Promise<void> {
  const { id, kind, spaceId, projectId } = item;
  const db = tables(tx.db);
  const parent = into ?? found(await readFolder(tx.db, item.parentId!));
  if (kind === "file") {
    await db
      .updateTable("files")
      .set({ ...change, folderId: parent.id })
      .where("id", "=", id)
      .execute();
  } else {
    await db
      .updateTable("folders")
      .set({ ...change, parentId: parent.id, updatedAt: timestamp() })
      .where("id", "=", id)
      .execute();
    if (into || change.trashedAt !== undefined) await inherit(tx, found(await readFolder(tx.db, id)), parent);
  }
  tx.announce({ subject: kind === "file" ? "file" : "folder", id, spaceId, projectId });
  if (kind === "project") tx.announce({ subject: "project", id, spaceId, projectId });
  for (const folderId of new Set([item.parentId!, parent.id])) await touchFolder(tx, folderId);
}

/** Brings what a folder takes from those above it up to date, all the way down. */
async function inherit(tx: Tx, folder: Folder, parent: Pick<Folder, "type" | "projectId" | "trashId">): Promise<void> {
  const { id } = folder;
  const projectId = folder.projectId === id ? id : parent.projectId;
  const taken = { type: parent.type, projectId, trashId: folder.trashedAt ? id : parent.trashId };
  await tables(tx.db).updateTable("folders").set(taken).where("id", "=", id).execute();
  for (const child of await allFolders(tx.db).where("parentId", "=", id).execute()) await inherit(tx, child, taken);
}

export interface WalkedEntry {
  id: string;
  parentId: string;
  name: string;
  /** The names from just below the folder that is walked down to its own. */
  path: string[];
  remark: string;
  updatedAt: string;
  /** A file's newest; null for a folder. */
  version: (BlobRef & { id: string; number: number }) | null;
}

/** Everything below a folder and outside the trash, by name, each folder before what it holds. */
export async function walkFolder(db: Db, folderId: string): Promise<WalkedEntry[]> {
  const folders = await allFolders(db).where("id", "in", idsFrom(folderId)).orderBy("sortKey").execute();
  const files = await tables(db)
    .selectFrom("files")
    .innerJoin("fileVersions", "fileId", "files.id")
    .select(["files.id", "folderId", "name", "remark", "updatedAt"])
    .select(["fileVersions.id as versionId", "number", "sha256", "size"])
    .whereRef("number", "=", "versionNumber")
    .where("folderId", "in", idsFrom(folderId))
    .where("trashedAt", "is", null)
    .orderBy("sortKey")
    .execute();

  const held = new Map<string | null, Omit<WalkedEntry, "path">[]>(folders.map(({ id }) => [id, []]));
  for (const { id, parentId, name, remark, updatedAt } of folders) {
    held.get(parentId)?.push({ id, parentId: parentId!, name, remark, updatedAt, version: null });
  }
  for (const { folderId: parentId, versionId, number, sha256, size, ...file } of files) {
    held.get(parentId)?.push({ ...file, parentId, version: { id: versionId, number, sha256, size } });
  }
  const below = (id: string, above: string[]): WalkedEntry[] =>
    (held.get(id) ?? []).flatMap((entry) => {
      const path = [...above, entry.name];
      return [{ ...entry, path }, ...below(entry.id, path)];
    });
  return below(folderId, []);
}

/** How many levels of folders a folder with these contents takes up. */
export const levelsOf = (contents: WalkedEntry[]): number =>
  1 + contents.reduce((most, { path, version }) => (version ? most : Math.max(most, path.length)), 0);
