import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Language } from "#core/contract/languages.ts";
import { createRootFolders } from "#server/files/public.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Transact, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { createPersonalSpace } from "#server/spaces/public.ts";
import type { Auth } from "./auth.ts";
import { refuseCommonPassword } from "./common-passwords.ts";
import { userWithEmail } from "./directory.ts";
import { tables } from "./tables.ts";

export interface NewUser {
  name: string;
  email: string;
  password: string;
  administrator: boolean;
  language?: Language;
}

/** Every new password comes this way. */
export async function hashPassword(auth: Auth, password: string): Promise<string> {
  refuseCommonPassword(password);
  return (await auth.$context).password.hash(password);
}

/** Returns the id. Not by better-auth, since a user and their space must come about together. */
export async function insertUser(
  tx: Tx,
  user: Omit<NewUser, "password">,
  passwordHash: string | null,
): Promise<string> {
  const { name, administrator, language = null } = user;
  const [userId, email] = [randomUUID(), user.email.toLowerCase()];
  const dates = { createdAt: timestamp(), updatedAt: timestamp() };
  if (await userWithEmail(tx.db, email)) throw new ApiError("emailTaken", { email });
  await tables(tx.db)
    .insertInto("user")
    .values({ id: userId, name, email, emailVerified: sql.lit(false), language, ...dates })
    .execute();
  await tables(tx.db)
    .insertInto("account")
    .values({ id: randomUUID(), userId, accountId: userId, providerId: "credential", password: passwordHash, ...dates })
    .execute();
  await createRootFolders(tx, await createPersonalSpace(tx, userId, name), "personal");
  if (administrator) await tables(tx.db).insertInto("administrators").values({ userId }).execute();
  return userId;
}

export async function createUser(auth: Auth, transact: Transact, user: NewUser): Promise<string> {
  const hash = await hashPassword(auth, user.password);
  return transact((tx) => insertUser(tx, user, hash));
}
