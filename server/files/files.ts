import { randomUUID } from "node:crypto";
import type { FileInfo } from "#core/contract/schemas/files.ts";
import { recordActivity } from "#server/activity/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { nameContains, nameKeyOf } from "#server/platform/names.ts";
import { mapPage, type Paging, selectPage } from "#server/platform/paging.ts";
import { timestamp } from "#server/platform/time.ts";
import { recordUsage } from "#server/spaces/public.ts";
import { touchFolder } from "./folders.ts";
import { claimName, remarkOf } from "./names.ts";
import { type Folder, tables } from "./tables.ts";

/** `projectId` is the project that its folder is, or lies in. */
export type FileVersion = FileInfo & { spaceId: string; projectId: string | null };

const versions = (db: Db) =>
  tables(db)
    .selectFrom("files")
    .innerJoin("fileVersions", "fileVersions.fileId", "files.id")
    .innerJoin("folders", "folders.id", "files.folderId")
    .select(["files.id", "files.spaceId", "files.folderId", "files.name", "files.createdAt", "size", "sha256"])
    .select(["fileVersions.id as versionId", "number as versionNumber", "fileVersions.createdAt as updatedAt"])
    .select("folders.projectId");

const liveVersions = (db: Db) => versions(db).where("files.trashedAt", "is", null).where("folders.trashId", "is", null);

export const fileInfoOf = ({ spaceId: _spaceId, projectId: _projectId, ...info }: FileVersion): FileInfo => info;

/** In the trash or not. */
export async function readFileVersion(db: Db, id: string): Promise<FileVersion> {
  return found(await versions(db).where("fileVersions.id", "=", id).executeTakeFirst());
}

/** With its newest version, in the trash or not. */
export function readFile(db: Db, id: string): Promise<FileVersion | undefined> {
  return versions(db).whereRef("number", "=", "files.versionNumber").where("files.id", "=", id).executeTakeFirst();
}

/** With its newest version. */
export function findFile(db: Db, id: string): Promise<FileVersion | undefined> {
  return liveVersions(db).whereRef("number", "=", "files.versionNumber").where("files.id", "=", id).executeTakeFirst();
}

/** With their newest versions, whatever the letter case. */
export function filesNamed(db: Db, folderId: string, names: string[]): Promise<FileVersion[]> {
  const inFolder = liveVersions(db).whereRef("number", "=", "files.versionNumber").where("folderId", "=", folderId);
  return inFolder.where("files.nameKey", "in", names.map(nameKeyOf)).execute();
}

/** Directly in it, with their newest versions, by name. */
export function filesIn(db: Db, folderId: string): Promise<FileVersion[]> {
  const inFolder = liveVersions(db).whereRef("number", "=", "files.versionNumber").where("folderId", "=", folderId);
  return inFolder.orderBy("files.sortKey").execute();
}

/** A space's files with their newest versions, by name. `endings` must hold no wildcard. */
export const filesEndingIn = (db: Db, spaceId: string, endings: string[]) =>
  liveVersions(db)
    .whereRef("number", "=", "files.versionNumber")
    .where("files.spaceId", "=", spaceId)
    .where((eb) => eb.or(endings.map((ending) => eb("files.nameKey", "like", `%${nameKeyOf(ending)}`))))
    .orderBy("files.sortKey")
    .orderBy("files.id");

/** A subquery. */
export const versionIdsOfFile = (db: Db, fileId: string) =>
  tables(db).selectFrom("fileVersions").select("id").where("fileId", "=", fileId);

/** A subquery: the files outside the trash that a project has, at any depth. */
export const fileIdsInProject = (db: Db, projectId: string) =>
  tables(db)
    .selectFrom("folders")
    .innerJoin("files", "files.folderId", "folders.id")
    .select("files.id")
    .where("projectId", "=", projectId)
    .where("trashId", "is", null)
    .where("files.trashedAt", "is", null);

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
  { id: folderId, spaceId, projectId }: Folder,
  { name, blob, createdBy }: { name: string; blob: BlobRef; createdBy: string },
): Promise<FileVersion> {
  const db = tables(tx.db);
  const [id, nameKey, now] = [randomUUID(), nameKeyOf(name), timestamp()];
  const existing = await db
    .updateTable("files")
    .set((eb) => ({ versionNumber: eb("versionNumber", "+", 1), newestSize: blob.size, updatedAt: now }))
    .where("folderId", "=", folderId)
    .where("nameKey", "=", nameKey)
    .where("trashedAt", "is", null)
    .returning(["id", "versionNumber"])
    .executeTakeFirst();
  const file = existing ?? { id: randomUUID(), versionNumber: 1 };
  if (existing) await db.deleteFrom("footprints").where("sourceId", "=", file.id).execute();
  else {
    const labels = { ...(await claimName(tx.db, folderId, name)), ...remarkOf("") };
    await db
      .insertInto("files")
      .values({
        ...file,
        spaceId,
        folderId,
        ...labels,
        newestSize: blob.size,
        createdAt: now,
        updatedAt: now,
        trashedAt: null,
      })
      .execute();
  }

  await retainBlob(tx, blob, id);
  await db
    .insertInto("fileVersions")
    .values({ id, fileId: file.id, number: file.versionNumber, ...blob, createdBy, createdAt: now })
    .execute();
  await recordUsage(tx, "used", { subjectId: id, spaceId, bytes: blob.size });
  await touchFolder(tx, folderId);
  tx.announce({ subject: "file", id: file.id, spaceId, projectId });
  return readFileVersion(tx.db, id);
}

export function recordStored(tx: Tx, { projectId, name, versionNumber }: FileVersion, userId: string): Promise<void> {
  const done = versionNumber > 1 ? ({ action: "versioned", detail: String(versionNumber) } as const) : null;
  return recordActivity(tx, { projectId, userId, subject: name, action: "uploaded", ...done });
}
