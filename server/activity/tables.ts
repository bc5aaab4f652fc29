import type { Activity } from "#core/contract/schemas/folders.ts";
import type { Db } from "#server/platform/database/db.ts";

export type ActivityRow = Omit<Activity, "author"> & { projectId: string; userId: string };

export const tables = (db: Db) => db.withTables<{ activity: ActivityRow }>();
