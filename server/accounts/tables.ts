import type { Db } from "#server/platform/database/db.ts";

/** better-auth owns `user`, `session`, `account` and `verification`. We only clear what has expired. */
type Tables = {
  administrators: { userId: string };
  session: { expiresAt: string };
  verification: { expiresAt: string };
};

export const tables = (db: Db) => db.withTables<Tables>();
