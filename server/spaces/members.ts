import type { Role } from "#core/contract/schemas/accounts.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { EventBus } from "#server/platform/events.ts";
import { timestamp } from "#server/platform/time.ts";
import { tables } from "./tables.ts";

export const membershipsOf = (db: Db, userId: string) =>
  tables(db).selectFrom("members").innerJoin("spaces", "spaces.id", "members.spaceId").where("userId", "=", userId);

/** Null outside the space, and in a group that has been deleted. */
export async function roleIn(db: Db, userId: string, spaceId: string, evenDeleted = false): Promise<Role | null> {
  const membership = membershipsOf(db, userId).select(["role", "deletedAt"]).where("spaceId", "=", spaceId);
  const row = await membership.executeTakeFirst();
  return row && (evenDeleted || !row.deletedAt) ? row.role : null;
}

export async function spaceIdsOf(db: Db, userId: string): Promise<Set<string>> {
  const rows = await membershipsOf(db, userId).select("spaceId").where("deletedAt", "is", null).execute();
  return new Set(rows.map(({ spaceId }) => spaceId));
}

/** In the order of joining. */
export const selectMembers = (db: Db, spaceId: string) =>
  tables(db)
    .selectFrom("members")
    .select(["userId", "role", "createdAt as joinedAt"])
    .where("spaceId", "=", spaceId)
    .orderBy("createdAt");

/** Adds a member, changes their role or, with null, takes them out. What they have open follows at the commit. */
export async function setRole(tx: Tx, events: EventBus, spaceId: string, userId: string, role: Role | null) {
  if (role) {
    await tables(tx.db)
      .insertInto("members")
      .values({ spaceId, userId, role, createdAt: timestamp() })
      .onConflict((conflict) => conflict.columns(["spaceId", "userId"]).doUpdateSet({ role }))
      .execute();
  } else {
    await tables(tx.db).deleteFrom("members").where("spaceId", "=", spaceId).where("userId", "=", userId).execute();
  }
  tx.announce({ subject: "group", id: spaceId, spaceId, projectId: null });
  tx.afterCommit(() => events.access.publish({ userId, spaceId, role }));
}
