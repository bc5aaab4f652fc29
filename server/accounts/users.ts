import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Language } from "#core/contract/languages.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db, Transact } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { createPersonalSpace } from "#server/spaces/public.ts";
import type { Auth } from "./auth.ts";
import { tables } from "./tables.ts";

export interface NewUser {
  name: string;
  email: string;
  password: string;
  administrator: boolean;
  language?: Language;
}

export const selectUsers = (db: Db) =>
  tables(db)
    .selectFrom("user")
    .leftJoin("administrators", "administrators.userId", "user.id")
    .select(["id", "name", "email", "language", "disabledAt", "createdAt", "userId as administratorId"]);

export const userWithEmail = (db: Db, email: string) =>
  selectUsers(db).where("email", "=", email.toLowerCase()).executeTakeFirst();

export const enabledUser = (db: Db, id: string) =>
  selectUsers(db).where("id", "=", id).where("disabledAt", "is", null).executeTakeFirst();

export const hashPassword = async (auth: Auth, password: string): Promise<string> =>
  (await auth.$context).password.hash(password);

/** Returns the id. Not by better-auth, since a user and their space must come about together. */
export async function createUser(auth: Auth, transact: Transact, user: NewUser): Promise<string> {
  const { name, administrator, language = null } = user;
  const [userId, email, password] = [randomUUID(), user.email.toLowerCase(), await hashPassword(auth, user.password)];
  const dates = { createdAt: timestamp(), updatedAt: timestamp() };
  await transact(async (tx) => {
    if (await userWithEmail(tx.db, email)) throw new ApiError("emailTaken", { email });
    await tables(tx.db)
      .insertInto("user")
      .values({ id: userId, name, email, emailVerified: sql.lit(false), language, ...dates })
      .execute();
    await tables(tx.db)
      .insertInto("account")
      .values({ id: randomUUID(), userId, accountId: userId, providerId: "credential", password, ...dates })
      .execute();
    await createPersonalSpace(tx, userId, name);
    if (administrator) await tables(tx.db).insertInto("administrators").values({ userId }).execute();
  });
  return userId;
}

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
  return new Map(rows.map(({ id, name, email }) => [id, { name, email }]));
}
