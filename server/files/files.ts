import { randomUUID } from "node:crypto";
import type { FileInfo } from "#core/contract/schemas/files.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import { type Db, mapPage, type Paging, selectPage, type Tx } from "#server/platform/database/db.ts";
import { nameContains, nameKeyOf } from "#server/platform/names.ts";
import { timestamp } from "#server/platform/time.ts";
import { recordUsage } from "#server/spaces/public.ts";
import { touchFolder } from "./folders.ts";
import { type Folder, FOLDER_TYPES, tables } from "./tables.ts";

export type FileVersion = FileInfo & { spaceId: string };

const versions = (db: Db) =>
  tables(db)
    .selectFrom("files")
    .innerJoin("fileVersions", "fileVersions.fileId", "files.id")
    .innerJoin("folders", "folders.id", "files.folderId")
    .select(["files.id", "files.spaceId", "files.folderId", "files.name", "files.createdAt", "size", "sha256"])
    .select(["fileVersions.id as versionId", "number as versionNumber", "fileVersions.createdAt as updatedAt"]);

const liveVersions = (db: Db) =>
  versions(db).where("files.trashedAt", "is", null).where("folders.trashedAt", "is", null);

export const fileInfoOf = ({ spaceId: _spaceId, ...info }: FileVersion): FileInfo => info;

/** In the trash or not. */
export function readFileVersion(db: Db, id: string): Promise<FileVersion> {
  return versions(db).where("fileVersions.id", "=", id).executeTakeFirstOrThrow();
}

export function findFileVersion(db: Db, id: string): Promise<FileVersion | undefined> {
  return liveVersions(db).where("fileVersions.id", "=", id).executeTakeFirst();
}

export async function listFiles(db: Db, query: Paging & { spaceId: string; folderId?: string; search?: string }) {
  const { spaceId, folderId, search = "" } = query;
  const newest = liveVersions(db)
    .whereRef("number", "=", "files.versionNumber")
    .where("files.spaceId", "=", spaceId)
    .where(nameContains("files.nameKey", search))
    .orderBy("files.updatedAt", "desc")
    .orderBy("files.id");
  return mapPage(await selectPage(folderId ? newest.where("folderId", "=", folderId) : newest, query), fileInfoOf);
}

/** A name that the folder already has, in any letter case, gets a new version. The quota is the caller's to check. */
export async function addFileVersion(
  tx: Tx,
  { id: folderId, spaceId, type }: Folder,
  { name, blob, createdBy }: { name: string; blob: BlobRef; createdBy: string },
): Promise<FileVersion> {
  const db = tables(tx.db);
  const [id, nameKey, now] = [randomUUID(), nameKeyOf(name), timestamp()];
  const existing = await db
    .updateTable("files")
    .set((eb) => ({ versionNumber: eb("versionNumber", "+", 1), updatedAt: now }))
    .where("folderId", "=", folderId)
    .where("nameKey", "=", nameKey)
    .where("trashedAt", "is", null)
    .returning(["id", "versionNumber"])
    .executeTakeFirst();
  const file = existing ?? { id: randomUUID(), versionNumber: 1 };
  if (!existing) {
    await db
      .insertInto("files")
      .values({ ...file, spaceId, folderId, name, nameKey, createdAt: now, updatedAt: now, trashedAt: null })
      .execute();
  }

  await retainBlob(tx, blob, id);
  await db
    .insertInto("fileVersions")
    .values({ id, fileId: file.id, number: file.versionNumber, ...blob, createdBy, createdAt: now })
    .execute();
  await recordUsage(tx, "used", { subjectId: id, spaceId, bytes: blob.size });
  await touchFolder(tx, folderId);
  tx.announce({ subject: "file", id: file.id, spaceId, projectId: type === FOLDER_TYPES.project ? folderId : null });
  return readFileVersion(tx.db, id);
}
