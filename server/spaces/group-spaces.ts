import type { Db, Tx } from "#server/platform/database/db.ts";
import type { EventBus } from "#server/platform/events.ts";
import { timestamp } from "#server/platform/time.ts";
import { membershipsOf, selectMembers } from "./members.ts";
import { tables } from "./tables.ts";

/** Deleted or not. A personal space is no group. */
export function readGroupSpace(db: Db, id: string) {
  const groups = tables(db).selectFrom("spaces").select(["id as spaceId", "name", "deletedAt"]);
  return groups.where("kind", "=", "group").where("id", "=", id).executeTakeFirst();
}

/** Deleted or not. */
export const selectAllGroups = (db: Db) =>
  tables(db)
    .selectFrom("spaces")
    .select(["id", "name", "usedBytes", "quotaBytes", "createdAt", "deletedAt"])
    .where("kind", "=", "group");

/** The user's groups, deleted or not, in the order of joining. */
export const selectGroupsOf = (db: Db, userId: string) =>
  membershipsOf(db, userId)
    .where("kind", "=", "group")
    .select(["id", "name", "role", "spaces.createdAt", "deletedAt"])
    .select((eb) =>
      eb
        .selectFrom("members as others")
        .select(eb.fn.countAll<number>().as("count"))
        .whereRef("others.spaceId", "=", "spaces.id")
        .$asScalar()
        .$notNull()
        .as("memberCount"),
    )
    .orderBy("members.createdAt");

export async function renameSpace(tx: Tx, id: string, name: string): Promise<void> {
  await tables(tx.db).updateTable("spaces").set({ name }).where("id", "=", id).execute();
  tx.announce({ subject: "group", id, spaceId: id, projectId: null });
}

/** A deleted space keeps its members and all that it holds, and admits nobody. */
export async function setDeleted(tx: Tx, events: EventBus, spaceId: string, deleted: boolean): Promise<void> {
  const deletedAt = deleted ? timestamp() : null;
  await tables(tx.db).updateTable("spaces").set({ deletedAt }).where("id", "=", spaceId).execute();
  for (const { userId, role } of await selectMembers(tx.db, spaceId).execute()) {
    tx.afterCommit(() => events.access.publish({ userId, spaceId, role: deleted ? null : role }));
  }
}

export async function spacesDeletedBefore(db: Db, time: string): Promise<string[]> {
  const rows = await tables(db).selectFrom("spaces").select("id").where("deletedAt", "<", time).execute();
  return rows.map(({ id }) => id);
}

/** The last step of a purge, once every other domain has let go of the space. */
export async function dropSpace({ db }: Tx, id: string): Promise<void> {
  await tables(db).deleteFrom("usageEntries").where("spaceId", "=", id).execute();
  await tables(db).deleteFrom("spaceTerms").where("spaceId", "=", id).execute();
  await tables(db).deleteFrom("members").where("spaceId", "=", id).execute();
  await tables(db).deleteFrom("spaces").where("id", "=", id).execute();
}
