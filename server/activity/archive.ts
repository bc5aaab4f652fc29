import type { Destination, Manifest } from "#core/contract/schemas/archive-manifest.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { tables } from "./tables.ts";

export function archiveActivity(db: Db, projectId: string): Promise<Manifest["activity"]> {
  return tables(db)
    .selectFrom("activity")
    .select(["id", "userId as authorId", "action", "subject", "detail", "createdAt"])
    .where("projectId", "=", projectId)
    .orderBy("createdAt")
    .execute();
}

/** It replaces the list, in which the new project's creation would stand beside the original's. */
export async function restoreArchivedActivity({ db }: Tx, activity: Manifest["activity"], to: Destination) {
  const { projectId, idOf } = to;
  await tables(db).deleteFrom("activity").where("projectId", "=", projectId).execute();
  for (const { id, authorId, ...deed } of activity) {
    await tables(db)
      .insertInto("activity")
      .values({ ...deed, id: idOf(id), projectId, userId: idOf(authorId) })
      .execute();
  }
}
