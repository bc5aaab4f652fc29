import { randomUUID } from "node:crypto";
import type { Db } from "#server/platform/database/db.ts";
import { MINUTE, timestamp, timestampAgo } from "#server/platform/time.ts";
import { hashOf, newSecret } from "./secrets.ts";
import { tables } from "./tables.ts";

/** A session's token has letters and digits only. */
const PREFIX = "cs_";

export const isApiToken = (token: string): boolean => token.startsWith(PREFIX);

export const apiTokensOf = (db: Db, userId: string) =>
  tables(db)
    .selectFrom("apiTokens")
    .select(["id", "name", "createdAt", "expiresAt", "lastUsedAt"])
    .where("userId", "=", userId)
    .orderBy("createdAt", "desc");

export async function createApiToken(db: Db, userId: string, name: string, expiresAt: string | null) {
  const token = PREFIX + newSecret();
  const shown = { id: randomUUID(), name, createdAt: timestamp(), expiresAt, lastUsedAt: null };
  await tables(db)
    .insertInto("apiTokens")
    .values({ ...shown, userId, secretHash: hashOf(token) })
    .execute();
  return { ...shown, token };
}

/** Its user's id, if it is valid. Use is noted once a minute, to spare each request a write. */
export async function presentApiToken(db: Db, token: string): Promise<string | undefined> {
  const tokens = tables(db).selectFrom("apiTokens").selectAll();
  const row = await tokens.where("secretHash", "=", hashOf(token)).executeTakeFirst();
  if (!row || (row.expiresAt !== null && row.expiresAt <= timestampAgo(0))) return undefined;
  if ((row.lastUsedAt ?? "") < timestampAgo(MINUTE)) {
    await tables(db).updateTable("apiTokens").set({ lastUsedAt: timestamp() }).where("id", "=", row.id).execute();
  }
  return row.userId;
}
