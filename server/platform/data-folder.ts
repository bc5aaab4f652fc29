import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { StartupError } from "./startup-error.ts";

export const databaseFileIn = (directory: string): string => join(directory, "cloud-survey.sqlite");
export const blobsIn = (directory: string): string => join(directory, "blobs");

const movedMarkIn = (directory: string) => join(directory, "moved.txt");

export const markMoved = (directory: string): void =>
  writeFileSync(movedMarkIn(directory), "This data was moved to PostgreSQL and S3, and is out of date here.\n");

/** A service or a nightly backup that has not been given the new settings would carry on with stale data. */
export function refuseMoved(directory: string): void {
  if (!existsSync(movedMarkIn(directory))) return;
  throw new StartupError(
    `The data in ${directory} was moved to PostgreSQL and S3. Set DATABASE_URL and the S3_ settings, ` +
      `or delete ${movedMarkIn(directory)} to use it as it was before the move.`,
  );
}

/**
 * Takes the folder for this server alone. The lock is SQLite's, on an empty file: the system drops it however the
 * process ends, so none is ever left stale, and the real database stays readable for backups. Returns the way to let go.
 */
export function claimDataFolder(directory: string): () => void {
  let lock: Sqlite.Database | undefined;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    lock = new Sqlite(join(directory, "server.lock"), { timeout: 1000 });
    lock.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    lock?.close();
    throw new StartupError(
      error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY"
        ? `Another Cloud Survey server is using ${directory}. Stop it, or choose another folder with --data or DATA_DIR.`
        : `The data folder ${directory} cannot be used (${(error as Error).message}). Choose another with --data or DATA_DIR.`,
    );
  }
  return () => void lock.close();
}
