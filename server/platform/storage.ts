import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { BlobStore } from "./blobs/blob-store.ts";
import type { Bucket } from "./blobs/bucket.ts";
import { type BlobPlace, openBlobStore } from "./blobs/open-store.ts";
import type { Config } from "./config.ts";
import { blobsIn, databaseFileIn, refuseMoved } from "./data-folder.ts";
import type { Db } from "./database/db.ts";
import { checkReadable, FORMAT_VERSION, migrate, openDatabase, storedVersion, versionIn } from "./database/open.ts";
import { bucketKeyOf } from "./database/settings.ts";
import { StartupError } from "./startup-error.ts";

export type Place = Pick<Config, "dataDirectory" | "shared">;

/** An installation's database and blobs, wherever they are. */
export interface Storage {
  db: Db;
  blobs: BlobStore;
  bucket: Bucket | null;
  close(): Promise<void>;
}

export const blobPlaceOf = ({ dataDirectory, shared }: Place): BlobPlace =>
  shared ? { directory: join(dataDirectory, "cache"), bucket: shared.bucket } : { directory: blobsIn(dataDirectory) };

export const nameOfPlace = ({ dataDirectory, shared }: Place): string => (shared ? "PostgreSQL and S3" : dataDirectory);

/** Decides, by the format that is found, whether to go on. 0 is no data. */
type Admit = (stored: number) => void;

async function openDb({ dataDirectory, shared }: Place, admit?: Admit): Promise<Db> {
  if (!shared) {
    refuseMoved(dataDirectory);
    const file = databaseFileIn(dataDirectory);
    const stored = existsSync(file) ? await storedVersion(file) : 0;
    admit?.(stored);
    return openDatabase(file, stored);
  }
  const db = await (await import("./database/postgres.ts")).connectPostgres(shared.databaseUrl);
  try {
    const stored = await versionIn(db);
    checkReadable("The database", stored);
    admit?.(stored);
    await migrate(db, stored);
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/** Creates or upgrades the database as need be. */
export async function openStorage(place: Place, admit?: Admit): Promise<Storage> {
  const db = await openDb(place, admit);
  const { blobs, bucket } = await openBlobStore(blobPlaceOf(place));
  async function close(): Promise<void> {
    bucket?.close();
    await db.destroy();
  }
  return { db, blobs, bucket, close };
}

/** For a command beside a running server. It takes no lock, and never upgrades, perhaps under an older server. */
export const openBesideServer = (place: Place): Promise<Storage> =>
  openStorage(place, (stored) => {
    if (stored === 0 && place.shared) throw new StartupError("The database at DATABASE_URL holds no data.");
    if (stored === 0)
      throw new StartupError(`${place.dataDirectory} holds no data. Name the server's folder with --data or DATA_DIR.`);
    if (stored < FORMAT_VERSION)
      throw new StartupError(
        `The data in ${nameOfPlace(place)} is in an older format. Back it up with the release that wrote it, and then start this release's server on it.`,
      );
  });

const MARK = "installation";

/** Each installation deletes the blobs that it does not know, so two must never share a place in a bucket. */
export async function claimBucket(bucket: Bucket, db: Db): Promise<void> {
  const own = createHash("sha256")
    .update(`bucket ${await bucketKeyOf(db)}`)
    .digest("hex");
  let found = own;
  try {
    if (await bucket.modifiedAt(MARK)) found = await text(await bucket.get(MARK));
    else await bucket.put(MARK, own);
  } catch (error) {
    const { name, message, code } = error as NodeJS.ErrnoException;
    throw new StartupError(`The bucket cannot be used (${code ?? name}: ${message}). Check the S3_ settings.`);
  }
  if (found !== own)
    throw new StartupError(
      "The bucket holds another installation's files. Check DATABASE_URL, or choose another S3_BUCKET or S3_PREFIX. " +
        "A restored copy is another installation too.",
    );
}
