import type { Db } from "#server/platform/database/db.ts";

export async function migrateGroups(_db: Db): Promise<void> {}
