import type { RoadUse } from "#core/contract/schemas/roads.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { pathOf, readFolder } from "./folders.ts";
import type { Item } from "./items.ts";
import { tables } from "./tables.ts";

/** A layer that shows a file which lies outside its project, as a road's does. */
export async function recordUse(
  { db }: Tx,
  use: { layerId: string; fileId: string; projectId: string },
): Promise<void> {
  await tables(db).insertInto("fileUses").values(use).execute();
}

export const dropUse = ({ db }: Tx, layerId: string) =>
  tables(db).deleteFrom("fileUses").where("layerId", "=", layerId).execute();

export async function fileUsedBy(db: Db, layerId: string): Promise<string | undefined> {
  return (await tables(db).selectFrom("fileUses").select("fileId").where("layerId", "=", layerId).executeTakeFirst())
    ?.fileId;
}

/** Projects in the trash count, since they may come back. */
export async function usesOf(db: Db, fileId: string): Promise<RoadUse[]> {
  const uses = tables(db).selectFrom("fileUses").innerJoin("folders", "folders.id", "fileUses.projectId");
  const rows = await uses
    .select(["id", "name", "layerId", "trashedAt"])
    .where("fileId", "=", fileId)
    .orderBy("sortKey")
    .execute();
  return rows.map(({ trashedAt, ...use }) => ({ ...use, trashed: trashedAt !== null }));
}

/** Refuses when one of these is, or holds, a file that a project uses. */
export async function checkUnused(db: Db, items: Item[]): Promise<void> {
  if (items.length === 0) return;
  const ids = new Set(items.map(({ id }) => id));
  const used = tables(db).selectFrom("fileUses").innerJoin("files", "files.id", "fileUses.fileId");
  const files = await used
    .select(["id", "name", "folderId"])
    .distinct()
    .where("spaceId", "=", items[0]!.spaceId)
    .execute();
  for (const { id, name, folderId } of files) {
    const above = await pathOf(db, found(await readFolder(db, folderId)));
    if (!ids.has(id) && !above.some((folder) => ids.has(folder.id))) continue;
    const projects = (await usesOf(db, id)).map((project) => project.name).join(", ");
    throw new ApiError("roadInUse", { name, projects });
  }
}
