import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { recordActivity } from "#server/activity/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { checkQuota } from "#server/spaces/public.ts";
import { addFileVersion, type FileVersion, readFile } from "./files.ts";
import { checkDepth, checkTakesEntries, createFolder, findFolder, pathOf } from "./folders.ts";
import { copyOwnFootprint } from "./footprints.ts";
import { type Item, itemsToChange, levelsOf, updateItem, type WalkedEntry, walkFolder } from "./items.ts";
import { claimName, freeName, namedAs, remarkOf } from "./names.ts";
import { type Folder, tables } from "./tables.ts";
import { checkUnused } from "./uses.ts";

export interface Transfer {
  /** Of files and folders in one space. */
  ids: string[];
  folderId: string;
  onClash: "refuse" | "keepBoth";
  userId: string;
}

async function checkTransfer(
  db: Db,
  { ids, folderId }: Transfer,
  ifProject: "projectCannotMove" | "projectCannotBeCopied",
) {
  const [items, target] = [await itemsToChange(db, ids), found(await findFolder(db, folderId))];
  const above = new Set((await pathOf(db, target)).map(({ id }) => id));
  for (const { id, kind, name } of items) {
    if (kind === "project") throw new ApiError(ifProject, { name });
    if (above.has(id)) throw new ApiError("folderIntoItself", { name });
  }
  checkTakesEntries(target);
  return { items, target };
}

async function nameIn(db: Db, { folderId, onClash }: Transfer, { name, kind }: Item): Promise<string> {
  return onClash === "keepBoth" ? freeName(db, folderId, name, kind) : (await claimName(db, folderId, name)).name;
}

const contentsOf = async (db: Db, { id, kind }: Item) => (kind === "file" ? [] : walkFolder(db, id));

/** Returns the files that have entered or left a project. */
export async function moveEntries(tx: Tx, transfer: Transfer): Promise<FileVersion[]> {
  const { items, target } = await checkTransfer(tx.db, transfer, "projectCannotMove");
  if (items[0]!.spaceId !== target.spaceId) throw new ApiError("moveBetweenSpaces");
  if (target.type !== FOLDER_TYPES.road) await checkUnused(tx.db, items);
  const crossed: FileVersion[] = [];
  for (const item of items.filter(({ parentId }) => parentId !== target.id)) {
    const contents = await contentsOf(tx.db, item);
    if (item.kind === "folder") await checkDepth(tx.db, target, levelsOf(contents));
    const name = await nameIn(tx.db, transfer, item);
    await updateItem(tx, item, namedAs(name), target);
    for (const projectId of new Set([item.projectId, target.projectId])) {
      await recordActivity(tx, {
        projectId,
        userId: transfer.userId,
        action: "moved",
        subject: name,
        detail: target.name,
      });
    }
    if (item.projectId === target.projectId) continue;
    const files = item.kind === "file" ? [item] : contents.filter(({ version }) => version);
    for (const { id } of files) crossed.push(found(await readFile(tx.db, id)));
  }
  return crossed;
}

type Original = Pick<WalkedEntry, "id" | "name" | "remark"> & { version: { sha256: string; size: number } | null };

/**
 * Copies the newest versions, with their remarks, and returns the new files. Whether the user may read
 * the originals is the caller's to check.
 */
export async function copyEntries(
  tx: Tx,
  transfer: Transfer,
  defaultQuotaBytes: number | null,
): Promise<FileVersion[]> {
  const { db } = tx;
  const { userId } = transfer;
  const { items, target } = await checkTransfer(db, transfer, "projectCannotBeCopied");
  const plan = [];
  for (const item of items) {
    plan.push({ item, version: (await readFile(db, item.id)) ?? null, contents: await contentsOf(db, item) });
  }
  const all = plan.flatMap(({ version, contents }) => [version, ...contents.map((entry) => entry.version)]);
  if (all.length > LIMITS.entriesAtOnce) throw new ApiError("tooManyEntries", { limit: LIMITS.entriesAtOnce });
  const bytes = all.reduce((sum, version) => sum + (version?.size ?? 0), 0);
  await checkQuota(tx, target.spaceId, bytes, defaultQuotaBytes);

  const files: FileVersion[] = [];
  const folders = new Map<string, Folder>();
  async function copy({ id, name, remark, version }: Original, parent: Folder): Promise<void> {
    const blob = version && { sha256: version.sha256, size: version.size };
    const file = blob && (await addFileVersion(tx, parent, { name, blob, createdBy: userId }));
    if (file) files.push(file);
    else folders.set(id, await createFolder(tx, parent, name, userId));
    const row = tables(db).updateTable(file ? "files" : "folders");
    if (remark)
      await row
        .set(remarkOf(remark))
        .where("id", "=", (file ?? folders.get(id)!).id)
        .execute();
    if (file) await copyOwnFootprint(tx, id, file.id);
  }

  for (const { item, version, contents } of plan) {
    const name = await nameIn(db, transfer, item);
    await copy({ ...item, name, version }, target);
    for (const entry of contents) await copy(entry, folders.get(entry.parentId)!);
    await recordActivity(tx, {
      projectId: target.projectId,
      userId,
      action: "copied",
      subject: name,
      detail: target.name,
    });
  }
  return files;
}
