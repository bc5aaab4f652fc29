import type { Db } from "#server/platform/database/db.ts";

export async function migrateShares(_db: Db): Promise<void> {}
