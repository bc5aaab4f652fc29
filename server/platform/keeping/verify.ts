import { existsSync } from "node:fs";
import { sql } from "kysely";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import { readFolderStore } from "#server/platform/blobs/folder-store.ts";
import { referencedBlobs } from "#server/platform/blobs/references.ts";
import { blobsIn, databaseFileIn } from "#server/platform/data-folder.ts";
import { type Db, isPostgres } from "#server/platform/database/db.ts";
import { checkReadable, openForReading, storedVersion } from "#server/platform/database/open.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { openBesideServer, type Place } from "#server/platform/storage.ts";
import { checkBlobs } from "./blobs.ts";

async function faultsOf(db: Db): Promise<string[]> {
  if (isPostgres(db)) return [];
  const pages = await sql<{ integrity_check: string }>`pragma integrity_check`.execute(db);
  const references = await sql<{ table: string; parent: string }>`pragma foreign_key_check`.execute(db);
  return [
    ...pages.rows.map(({ integrity_check: fault }) => fault).filter((fault) => fault !== "ok"),
    ...new Set(references.rows.map(({ table, parent }) => `Rows of ${table} name rows that ${parent} lacks`)),
  ];
}

/** The files that a blob is a version of. Other blobs are layers, their indexes and exports. */
async function fileNamesOf(db: Db, sha256: string): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`select distinct name from files
    join "fileVersions" on "fileId" = files.id where sha256 = ${sha256} order by name`.execute(db);
  return rows.map(({ name }) => name);
}

async function check(db: Db, blobs: BlobStore) {
  // Listed first, so that a blob that is stored meanwhile is not taken for an orphan.
  const held = [];
  for await (const sha256 of blobs.list()) held.push(sha256);
  const needed = await referencedBlobs(db);
  const [hashes, { missing, altered }] = [new Set(needed.map(({ sha256 }) => sha256)), await checkBlobs(blobs, needed)];
  const named = (damaged: string[]) =>
    Promise.all(damaged.map(async (sha256) => ({ sha256, files: await fileNamesOf(db, sha256) })));
  return {
    blobs: needed.length,
    bytes: needed.reduce((sum, { size }) => sum + size, 0),
    missing: await named(missing),
    altered: await named(altered),
    orphaned: held.filter((sha256) => !hashes.has(sha256)).sort(),
    database: await faultsOf(db),
  };
}

export type Verdict = Awaited<ReturnType<typeof check>>;

/** Reads every blob that is needed, and changes nothing. A backup is a place with no `shared`. */
export async function verify(place: Place): Promise<Verdict> {
  if (place.shared) {
    const storage = await openBesideServer(place);
    return check(storage.db, storage.blobs).finally(() => storage.close());
  }
  const file = databaseFileIn(place.dataDirectory);
  if (!existsSync(file))
    throw new StartupError(`${place.dataDirectory} holds no data. Name a backup, or the server's folder with --data.`);
  checkReadable(file, await storedVersion(file));
  const db = openForReading(file);
  return check(db, readFolderStore(blobsIn(place.dataDirectory))).finally(() => db.destroy());
}
