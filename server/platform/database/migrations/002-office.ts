import type { Db } from "#server/platform/database/db.ts";
import { migrateArchives } from "./002-office/archives.ts";
import { migrateFolders } from "./002-office/folders.ts";
import { migrateGroups } from "./002-office/groups.ts";
import { migrateShares } from "./002-office/shares.ts";
import { migrateUsers } from "./002-office/users.ts";

export async function addOffice(db: Db): Promise<void> {
  for (const migrate of [migrateFolders, migrateUsers, migrateGroups, migrateShares, migrateArchives])
    await migrate(db);
}
