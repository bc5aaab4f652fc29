import type { Db } from "#server/platform/database/db.ts";

export async function migrateFolders(_db: Db): Promise<void> {}
