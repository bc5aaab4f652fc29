import { randomUUID } from "node:crypto";
import { reaches } from "#core/contract/roles.ts";
import type { Role, Space } from "#core/contract/schemas/accounts.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { Owned } from "#server/platform/http/route.ts";
import { timestamp } from "#server/platform/time.ts";
import { roleIn } from "./members.ts";
import { tables } from "./tables.ts";

/** With no members yet. */
export async function createSpace({ db }: Tx, kind: Space["kind"], name: string): Promise<string> {
  const id = randomUUID();
  const unused = { plan: null, quotaBytes: null, usedBytes: 0, reservedBytes: 0 };
  await tables(db)
    .insertInto("spaces")
    .values({ id, kind, name, ...unused, createdAt: timestamp(), deletedAt: null })
    .execute();
  return id;
}

/** Deleted or not. */
export const readSpace = (db: Db, id: string) =>
  tables(db).selectFrom("spaces").selectAll().select("id as spaceId").where("id", "=", id).executeTakeFirst();

/** Keeps other servers' changes to the space waiting until this transaction ends. False for one that is gone. */
export async function holdSpace({ db }: Tx, id: string): Promise<boolean> {
  const touch = tables(db)
    .updateTable("spaces")
    .set("kind", (eb) => eb.ref("kind"))
    .where("id", "=", id);
  return Boolean(await touch.returning("id").executeTakeFirst());
}

export async function createPersonalSpace(tx: Tx, userId: string, name: string): Promise<string> {
  const spaceId = await createSpace(tx, "personal", name);
  await tables(tx.db)
    .insertInto("members")
    .values({ spaceId, userId, role: "owner", createdAt: timestamp() })
    .execute();
  return spaceId;
}

/**
 * The one access check. To someone outside a space, its objects look like ones that do not exist.
 * So do a deleted group's, except to the call that restores it, whose subject says `evenDeleted`.
 */
export async function admit<Subject extends Owned>(
  db: Db,
  userId: string,
  named: Subject | undefined,
  least: Role,
): Promise<Subject> {
  const subject = found(named);
  const role = found(await roleIn(db, userId, subject.spaceId, "evenDeleted" in subject));
  if (!reaches(role, least)) throw new ApiError("forbidden");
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
