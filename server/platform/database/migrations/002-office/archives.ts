import type { Db } from "#server/platform/database/db.ts";

export async function migrateArchives(_db: Db): Promise<void> {}
