import { existsSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { Kysely, SqliteDialect } from "kysely";
import { StartupError } from "#server/platform/startup-error.ts";
import type { Db } from "./db.ts";
import { createModel } from "./migrations/001-model.ts";
import { addOffice } from "./migrations/002-office.ts";
import { addGis } from "./migrations/003-gis.ts";
import { addReview } from "./migrations/004-review.ts";
import { addModels } from "./migrations/005-models.ts";
import { addServices } from "./migrations/006-services.ts";
import { readSetting, writeSetting } from "./settings.ts";

/** Append only. Whatever changes how anything is stored, blobs included, adds one. */
const MIGRATIONS: ((db: Db) => Promise<void>)[] = [createModel, addOffice, addGis, addReview, addModels, addServices];

export const FORMAT_VERSION = MIGRATIONS.length;

const connect = (database: Sqlite.Database): Db => new Kysely({ dialect: new SqliteDialect({ database }) });

export async function openDatabase(file: string): Promise<Db> {
  const stored = existsSync(file) ? await storedVersion(file) : 0;
  if (!(stored <= FORMAT_VERSION)) {
    throw new StartupError(
      `${file} was written by a newer Cloud Survey (data format ${stored}; this release reads up to ${FORMAT_VERSION}). ` +
        "Nothing was changed. Upgrade Cloud Survey to open it.",
    );
  }

  const sqlite = new Sqlite(file);
  sqlite.exec("pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on");
  const db = connect(sqlite);
  // Kysely's own migrator uses no transaction on SQLite, so a crash could leave half a migration.
  for (let version = stored; version < FORMAT_VERSION; version++) {
    await db.transaction().execute(async (transaction) => {
      await MIGRATIONS[version]!(transaction);
      await writeSetting(transaction, "formatVersion", String(version + 1));
    });
  }
  return db;
}

/** Read-only, because merely closing a writable connection would fold the log into a newer release's file. */
export async function storedVersion(file: string): Promise<number> {
  const db = connect(new Sqlite(file, { readonly: true }));
  try {
    const tables = await db.introspection.getTables();
    return tables.length === 0 ? 0 : Number(await readSetting(db, "formatVersion"));
  } catch (error) {
    throw new StartupError(`${file} cannot be read (${(error as Error).message}). Restore it from a backup.`);
  } finally {
    await db.destroy();
  }
}
