import { randomBytes } from "node:crypto";
import type { BlobStore } from "./blobs/blob-store.ts";
import { openFolderStore } from "./blobs/folder-store.ts";
import type { Config } from "./config.ts";
import { claimDataFolder } from "./data-folder.ts";
import { createTransact, type Db, type Transact } from "./database/db.ts";
import { openDatabase } from "./database/open.ts";
import { claimSetting } from "./database/settings.ts";
import { createLocalEventBus, type EventBus } from "./events.ts";
import { JobQueue } from "./jobs/job-queue.ts";
import { TaskPool } from "./jobs/task-pool.ts";
import { createSignedAddresses, type SignedAddresses } from "./signed-addresses.ts";

/** What every domain stands on. */
export interface Platform {
  config: Config;
  db: Db;
  transact: Transact;
  blobs: BlobStore;
  uploadDirectory: string;
  events: EventBus;
  tasks: TaskPool;
  jobs: JobQueue;
  addresses: SignedAddresses;
  /** Made at the first start and kept in the database. Keys are derived from it. */
  secret: string;
  close(): Promise<void>;
}

export async function openPlatform(config: Config): Promise<Platform> {
  const folder = claimDataFolder(config.dataDirectory);
  const db = await openDatabase(folder.databaseFile).catch((error: unknown) => {
    folder.release();
    throw error;
  });
  const secret = await claimSetting(db, "secret", randomBytes(32).toString("base64url"));
  const blobs = await openFolderStore(folder.blobs);
  const events = createLocalEventBus();
  const transact = createTransact(db, blobs, events);
  const tasks = new TaskPool(folder.blobs, config.jobs);
  const jobs = new JobQueue({ db, transact, tasks }, config.jobs.concurrency);
  return {
    config,
    db,
    transact,
    blobs,
    uploadDirectory: folder.uploads,
    events,
    tasks,
    jobs,
    addresses: createSignedAddresses(secret, config.regionPrefix),
    secret,
    async close() {
      await jobs.stop();
      await tasks.close();
      await db.destroy();
      folder.release();
    },
  };
}
