import { LIMITS } from "#core/contract/limits.ts";
import { isRoadName } from "#core/survey/road/file-name.ts";
import { recordActivity } from "#server/activity/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Tx } from "#server/platform/database/db.ts";
import { nameKeyOf } from "#server/platform/names.ts";
import { checkTakesEntries, createFolder, findFolder } from "./folders.ts";
import { itemsToChange, updateItem } from "./items.ts";
import { checkName, claimName, holderOf, remarkOf } from "./names.ts";
import type { Folder } from "./tables.ts";
import { checkUnused } from "./uses.ts";

/** Renames a file, folder or project, or remarks on it. */
export async function relabel(tx: Tx, id: string, labels: { name?: string; remark?: string }, userId: string) {
  const item = (await itemsToChange(tx.db, [id]))[0]!;
  const name = labels.name === undefined || labels.name === item.name ? item.name : checkName(labels.name);
  if (item.kind === "file" && !isRoadName(name)) await checkUnused(tx.db, [item]);
  const named = await claimName(tx.db, item.parentId!, name, id);
  await updateItem(tx, item, { ...named, ...remarkOf(labels.remark ?? item.remark) });
  if (name === item.name) return;
  await recordActivity(tx, { projectId: item.projectId, userId, action: "renamed", subject: name, detail: item.name });
}

export async function addFolder(tx: Tx, parent: Folder, name: string, userId: string): Promise<Folder> {
  const folder = await createFolder(tx, parent, checkName(name), userId);
  await recordActivity(tx, { projectId: folder.projectId, userId, action: "created", subject: folder.name });
  return folder;
}

/** The folder at the end of each path, created where it is missing. */
export async function ensureFolders(tx: Tx, top: Folder, paths: string[][], userId: string): Promise<Folder[]> {
  checkTakesEntries(top);
  const known = new Map<string, Folder>();
  async function childOf(parent: Folder, name: string): Promise<Folder> {
    const key = `${parent.id}/${nameKeyOf(name)}`;
    if (!known.has(key)) {
      if (known.size >= LIMITS.entriesAtOnce) throw new ApiError("tooManyEntries", { limit: LIMITS.entriesAtOnce });
      const holder = await holderOf(tx.db, parent.id, name);
      const existing = holder?.kind === "folder" && found(await findFolder(tx.db, holder.id));
      known.set(key, existing || (await addFolder(tx, parent, name, userId)));
    }
    return known.get(key)!;
  }

  const ends: Folder[] = [];
  for (const path of paths) {
    let folder = top;
    for (const name of path) folder = await childOf(folder, checkName(name));
    ends.push(folder);
  }
  return ends;
}
