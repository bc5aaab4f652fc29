import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { reaches } from "#core/contract/roles.ts";
import {
  addFileVersion,
  awaitFootprint,
  createFolder,
  findFolder,
  fitName,
  type Folder,
  freeName,
  holderOf,
  numbered,
  rootFolderOf,
} from "#server/files/public.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { readProject } from "#server/projects/public.ts";
import { checkQuota, roleIn } from "#server/spaces/public.ts";
import { type ExportRow, tables } from "./tables.ts";

async function folderNamed(tx: Tx, root: Folder, wanted: string, userId: string): Promise<Folder> {
  for (let number = 1; ; number++) {
    const name = numbered(wanted, number, "folder");
    const holder = await holderOf(tx.db, root.id, name);
    if (!holder) return createFolder(tx, root, name, userId);
    if (holder.kind === "folder") return (await findFolder(tx.db, holder.id))!;
  }
}

/**
 * Files a finished export under its project's name, where its maker may and there is room. One of the same name is
 * another deliverable, perhaps of other layers, so it is numbered and never becomes a version.
 */
export async function keepCopy(tx: Tx, { config, jobs }: Platform, row: ExportRow, blob: BlobRef, createdBy: string) {
  const role = await roleIn(tx.db, createdBy, row.spaceId);
  if (!role || !reaches(role, "editor")) return;
  try {
    await checkQuota(tx, row.spaceId, blob.size, config.defaultQuotaBytes);
  } catch (error) {
    if (error instanceof ApiError) return;
    throw error;
  }
  const root = await rootFolderOf(tx, row.spaceId, FOLDER_TYPES.dataExport);
  const folder = await folderNamed(tx, root, fitName((await readProject(tx.db, row.projectId)).name), createdBy);
  const name = await freeName(tx.db, folder.id, fitName(row.fileName), "file");
  const copy = await addFileVersion(tx, folder, { name, blob, createdBy });
  await tables(tx.db).updateTable("exports").set({ copyVersionId: copy.versionId }).where("id", "=", row.id).execute();
  await awaitFootprint(tx, jobs, copy, createdBy);
}
