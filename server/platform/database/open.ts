import { rm } from "node:fs/promises";
import Sqlite from "better-sqlite3";
import { publishFile } from "#server/platform/file-io.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { type Db, inTurn, isPostgres } from "./db.ts";
import { createModel } from "./migrations/001-model.ts";
import { addOffice } from "./migrations/002-office.ts";
import { addGis } from "./migrations/003-gis.ts";
import { addReview } from "./migrations/004-review.ts";
import { addModels } from "./migrations/005-models.ts";
import { addServices } from "./migrations/006-services.ts";
import { readSetting, writeSetting } from "./settings.ts";
import { connect } from "./sqlite.ts";

/** Append only. Whatever changes how anything is stored, blobs included, adds one. */
const MIGRATIONS: ((db: Db) => Promise<void>)[] = [createModel, addOffice, addGis, addReview, addModels, addServices];

export const FORMAT_VERSION = MIGRATIONS.length;

/** Read-only, because merely closing a writable connection would fold the log into a newer release's file. */
export const openForReading = (file: string): Db => connect(new Sqlite(file, { readonly: true }));

/** 0 for an empty database. */
export async function versionIn(db: Db): Promise<number> {
  const tables = await db.introspection.getTables();
  const isEmpty = isPostgres(db) ? !tables.some(({ name }) => name === "settings") : tables.length === 0;
  return isEmpty ? 0 : Number(await readSetting(db, "formatVersion"));
}

export async function storedVersion(file: string): Promise<number> {
  const db = openForReading(file);
  try {
    return await versionIn(db);
  } catch (error) {
    throw new StartupError(`${file} cannot be read (${(error as Error).message}). Restore it from a backup.`);
  } finally {
    await db.destroy();
  }
}

export function checkReadable(name: string, stored: number): void {
  if (stored <= FORMAT_VERSION) return;
  throw new StartupError(
    `${name} was written by a newer Cloud Survey (data format ${stored}; this release reads up to ${FORMAT_VERSION}). ` +
      "Nothing was changed. Upgrade Cloud Survey to open it.",
  );
}

/** Kysely's own migrator uses no transaction on SQLite, so a crash could leave half a migration. */
export async function migrate(database: Db, stored: number): Promise<void> {
  for (let version = stored; version < FORMAT_VERSION; version++) {
    await inTurn(database, async (db) => {
      // Another machine may have started at the same time.
      if (isPostgres(db) && (await versionIn(db)) > version) return;
      await MIGRATIONS[version]!(db);
      await writeSetting(db, "formatVersion", String(version + 1));
    });
  }
}

/** The database as it is at one moment, whoever is writing to it. The copy appears whole or not at all. */
export async function snapshot(file: string, copy: string): Promise<void> {
  const [source, draft] = [new Sqlite(file, { readonly: true }), `${copy}.part`];
  try {
    await rm(draft, { force: true });
    source.prepare("vacuum into ?").run(draft);
    await publishFile(draft, copy);
  } finally {
    source.close();
    await rm(draft, { force: true });
  }
}

/** Upgrades the file in place, with no copy kept. */
export async function upgradeFile(file: string, stored: number): Promise<Db> {
  const sqlite = new Sqlite(file);
  sqlite.exec("pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on");
  const db = connect(sqlite);
  await migrate(db, stored);
  return db;
}

/** `stored` is the file's format, and 0 where there is no file yet. */
export async function openDatabase(file: string, stored: number): Promise<Db> {
  checkReadable(file, stored);
  if (stored > 0 && stored < FORMAT_VERSION) {
    const copy = file.replace(/\.sqlite$/, `.format-${stored}.sqlite`);
    await snapshot(file, copy).catch((error: Error) => {
      throw new StartupError(
        `${file} must be upgraded, but no copy of it could be made first (${error.message}). Nothing was changed.`,
      );
    });
  }
  return upgradeFile(file, stored);
}
