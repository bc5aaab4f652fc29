import type { Db } from "#server/platform/database/db.ts";

export async function migrateUsers(_db: Db): Promise<void> {}
