import type { Db } from "#server/platform/database/db.ts";
import { archivedAuthorsAmong } from "./archive.ts";
import { tables } from "./tables.ts";

export const selectUsers = (db: Db) =>
  tables(db)
    .selectFrom("user")
    .leftJoin("administrators", "administrators.userId", "user.id")
    .select(["id", "name", "email", "language", "disabledAt", "createdAt", "userId as administratorId"]);

export const userWithEmail = (db: Db, email: string) =>
  selectUsers(db).where("email", "=", email.toLowerCase()).executeTakeFirst();

export const enabledUser = (db: Db, id: string) =>
  selectUsers(db).where("id", "=", id).where("disabledAt", "is", null).executeTakeFirst();

/** One who can sign in. */
export async function hasAdministrator(db: Db): Promise<boolean> {
  const administrators = selectUsers(db).where("userId", "is not", null).where("disabledAt", "is", null);
  return (await administrators.executeTakeFirst()) !== undefined;
}

/** By id. An id that is nobody's is left out. */
export async function namesOf(db: Db, userIds: string[]): Promise<Map<string, { name: string; email: string }>> {
  if (userIds.length === 0) return new Map();
  const rows = await selectUsers(db)
    .where("id", "in", [...new Set(userIds)])
    .execute();
  const archived = (await archivedAuthorsAmong(db, [...new Set(userIds)])).map((author) => ({ ...author, email: "" }));
  return new Map([...rows, ...archived].map(({ id, name, email }) => [id, { name, email }]));
}

export async function disabledAmong(db: Db, userIds: string[]): Promise<Set<string>> {
  const rows = await selectUsers(db).where("id", "in", userIds).where("disabledAt", "is not", null).execute();
  return new Set(rows.map(({ id }) => id));
}
