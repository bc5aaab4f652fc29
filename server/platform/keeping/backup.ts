import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "kysely";
import { openFolderStore } from "#server/platform/blobs/folder-store.ts";
import { referencedBlobs } from "#server/platform/blobs/references.ts";
import { blobsIn, claimDataFolder, databaseFileIn } from "#server/platform/data-folder.ts";
import { copyDatabase } from "#server/platform/database/copy.ts";
import { openForReading, snapshot, storedVersion, upgradeFile } from "#server/platform/database/open.ts";
import { readSetting } from "#server/platform/database/settings.ts";
import { publishFile } from "#server/platform/file-io.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { openBesideServer, type Place, type Storage } from "#server/platform/storage.ts";
import { copyBlobs } from "./blobs.ts";

const MARK = "cloud-survey-backup.txt";
const ABOUT = "A backup of Cloud Survey. Bring it back with: cloud-survey restore THIS_FOLDER\n";

const isBackup = (folder: string): boolean => existsSync(join(folder, MARK));

export async function removeDatabase(file: string): Promise<void> {
  for (const ending of ["", "-wal", "-shm"]) await rm(file + ending, { force: true });
}

/** A server that started on an empty disk must not have its nothing replace the last good backup. */
async function checkSameInstallation({ db }: Storage, folder: string): Promise<void> {
  if (!existsSync(databaseFileIn(folder))) return;
  const earlier = openForReading(databaseFileIn(folder));
  const secret = await readSetting(earlier, "secret").finally(() => earlier.destroy());
  if (secret !== (await readSetting(db, "secret")))
    throw new StartupError(
      `${folder} holds the backup of another installation, and nothing was changed. Check --data and DATABASE_URL, or name a new folder.`,
    );
}

/** Writes one moment of the database to an SQLite file, and returns the blobs that it needs. */
async function copyRows(place: Place, storage: Storage, file: string) {
  await removeDatabase(file);
  if (!place.shared) await snapshot(databaseFileIn(place.dataDirectory), file);
  const copy = await upgradeFile(file, place.shared ? 0 : await storedVersion(file));
  try {
    if (place.shared) await copyDatabase(storage.db, copy);
    // Uploads that are under way are not kept. With no log beside it, the file can be read from a read-only disk.
    await sql`delete from "uploadParts"`.execute(copy);
    await sql`pragma journal_mode = delete`.execute(copy);
    return await referencedBlobs(copy);
  } finally {
    await copy.destroy();
  }
}

/**
 * Makes or refreshes a backup, which has the layout of a data folder. The database's moment is taken first, and its blobs
 * are safe from collection for a day after. It replaces the last one only when they have all been copied.
 */
export async function backUp(place: Place, folder: string) {
  const storage = await openBesideServer(place);
  let release = () => {};
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    if (!isBackup(folder) && (await readdir(folder)).some((name) => name !== "lost+found"))
      throw new StartupError(`${folder} holds something other than a backup. Name a new or an empty folder.`);
    await writeFile(join(folder, MARK), ABOUT);
    release = claimDataFolder(folder);
    await checkSameInstallation(storage, folder);

    const [file, kept] = [databaseFileIn(folder), await openFolderStore(blobsIn(folder))];
    const needed = await copyRows(place, storage, `${file}.new`);
    const damage = await copyBlobs(storage.blobs, kept, needed);
    await publishFile(`${file}.new`, file);

    const hashes = new Set(needed.map(({ sha256 }) => sha256));
    for await (const sha256 of kept.list()) if (!hashes.has(sha256)) await kept.remove(sha256);
    await kept.removeDrafts(new Date());
    return { needed, damage };
  } finally {
    release();
    await storage.close();
  }
}
