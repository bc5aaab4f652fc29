import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";

export const migrateCrews = (db: Db): Promise<void> => runStatements(db, ``);
