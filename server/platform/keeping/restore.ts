import { existsSync } from "node:fs";
import { readFolderStore } from "#server/platform/blobs/folder-store.ts";
import { openBlobStore } from "#server/platform/blobs/open-store.ts";
import { referencedBlobs } from "#server/platform/blobs/references.ts";
import { blobsIn, claimDataFolder, databaseFileIn } from "#server/platform/data-folder.ts";
import { copyDatabase } from "#server/platform/database/copy.ts";
import type { Db } from "#server/platform/database/db.ts";
import { checkReadable, snapshot, storedVersion, upgradeFile } from "#server/platform/database/open.ts";
import { ownBucketKey, readSetting, writeSetting } from "#server/platform/database/settings.ts";
import { publishFile } from "#server/platform/file-io.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { blobPlaceOf, claimBucket, openStorage, type Place } from "#server/platform/storage.ts";
import { removeDatabase } from "./backup.ts";
import { copyBlobs } from "./blobs.ts";

/** A server that has started on a database has given it a secret, and may still be using that. */
async function checkUnused(db: Db): Promise<void> {
  if (await readSetting(db, "secret"))
    throw new StartupError(
      "The database at DATABASE_URL is in use, and nothing was changed. Name a new one, on which no server has started.",
    );
}

async function fill(place: Place, rows: Db, folder: string) {
  const [needed, source] = [await referencedBlobs(rows), readFolderStore(blobsIn(folder))];
  if (!place.shared)
    return { needed, damage: await copyBlobs(source, (await openBlobStore(blobPlaceOf(place))).blobs, needed) };

  const storage = await openStorage(place);
  try {
    await checkUnused(storage.db);
    await writeSetting(rows, "bucketKey", await ownBucketKey(storage.db));
    await claimBucket(storage.bucket!, rows);
    // Else this machine would come to hold a second copy of everything.
    const cache = readFolderStore(blobPlaceOf(place).directory);
    const damage = await copyBlobs(source, storage.blobs, needed, (sha256) => cache.remove(sha256));
    await copyDatabase(rows, storage.db, checkUnused);
    return { needed, damage };
  } finally {
    await storage.close();
  }
}

/**
 * Fills an empty installation from a backup or a data folder, of this release or an earlier one, which stays as it is.
 * The rows come last and all at once, so one that was interrupted can be run again.
 */
export async function restore(place: Place, folder: string) {
  const [from, own] = [databaseFileIn(folder), databaseFileIn(place.dataDirectory)];
  if (!existsSync(from))
    throw new StartupError(`${folder} holds no finished backup, nor any other data of Cloud Survey.`);
  const stored = await storedVersion(from);
  checkReadable(from, stored);

  const [release, draft] = [claimDataFolder(place.dataDirectory), `${own}.new`];
  try {
    if (!place.shared && existsSync(own))
      throw new StartupError(
        `${place.dataDirectory} holds an installation, and nothing was changed. Name a new folder with --data.`,
      );
    await removeDatabase(draft);
    await snapshot(from, draft);
    const rows = await upgradeFile(draft, stored);
    const result = await fill(place, rows, folder).finally(() => rows.destroy());
    if (!place.shared) {
      // The log of a database that was deleted by hand would be played into this one.
      await removeDatabase(own);
      await publishFile(draft, own);
    }
    return result;
  } finally {
    await removeDatabase(draft);
    release();
  }
}
