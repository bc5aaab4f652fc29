import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { StartupError } from "./startup-error.ts";

export const databaseFileIn = (directory: string): string => join(directory, "cloud-survey.sqlite");
export const blobsIn = (directory: string): string => join(directory, "blobs");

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
