import { randomUUID } from "node:crypto";
import { type Role, ROLES } from "#core/contract/schemas/accounts.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { Owned } from "#server/platform/http/route.ts";
import { timestamp } from "#server/platform/time.ts";
import { tables } from "./tables.ts";

export async function createPersonalSpace({ db }: Tx, userId: string, name: string): Promise<void> {
  const [id, createdAt] = [randomUUID(), timestamp()];
  await tables(db)
    .insertInto("spaces")
    .values({ id, kind: "personal", name, plan: null, quotaBytes: null, usedBytes: 0, reservedBytes: 0, createdAt })
    .execute();
  await tables(db).insertInto("members").values({ spaceId: id, userId, role: "owner", createdAt }).execute();
}

export async function spaceIdsOf(db: Db, userId: string): Promise<Set<string>> {
  const rows = await tables(db).selectFrom("members").select("spaceId").where("userId", "=", userId).execute();
  return new Set(rows.map(({ spaceId }) => spaceId));
}

/** The one access check. To someone outside a space, its objects look like ones that do not exist. */
export async function admit<Subject extends Owned>(
  db: Db,
  userId: string,
  named: Subject | undefined,
  least: Role,
): Promise<Subject> {
  const subject = found(named);
  const membership = tables(db).selectFrom("members").select("role").where("userId", "=", userId);
  const { role } = found(await membership.where("spaceId", "=", subject.spaceId).executeTakeFirst());
  if (ROLES.indexOf(role) < ROLES.indexOf(least)) throw new ApiError("forbidden");
  return subject;
}

/** By user id. A null `quotaBytes` is the installation's default. */
export async function personalSpacesOf(db: Db, userIds: string[]) {
  const rows = await tables(db)
    .selectFrom("spaces")
    .innerJoin("members", "members.spaceId", "spaces.id")
    .select(["userId", "id", "usedBytes", "reservedBytes", "quotaBytes"])
    .where("kind", "=", "personal")
    .where("userId", "in", userIds)
    .execute();
  return new Map(rows.map(({ userId, ...space }) => [userId, space]));
}
