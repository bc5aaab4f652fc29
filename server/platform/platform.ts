import { existsSync } from "node:fs";
import { join } from "node:path";
import type { BlobStore } from "./blobs/blob-store.ts";
import type { Bucket } from "./blobs/bucket.ts";
import type { Config } from "./config.ts";
import { claimDataFolder, databaseFileIn } from "./data-folder.ts";
import { createTransact, type Db, type Transact } from "./database/db.ts";
import { secretOf } from "./database/settings.ts";
import { createEventBus, type EventBus } from "./events.ts";
import { LOCAL_DISPATCH } from "./jobs/dispatch.ts";
import { JobQueue } from "./jobs/job-queue.ts";
import { TaskPool } from "./jobs/task-pool.ts";
import { createSignedAddresses, type SignedAddresses } from "./signed-addresses.ts";
import { StartupError } from "./startup-error.ts";
import { blobPlaceOf, claimBucket, openStorage } from "./storage.ts";

/** What every domain stands on. */
export interface Platform {
  config: Config;
  db: Db;
  transact: Transact;
  blobs: BlobStore;
  /** Null for an embedded installation. */
  bucket: Bucket | null;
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
  const { dataDirectory, shared } = config;
  const closers: (() => unknown)[] = [claimDataFolder(dataDirectory)];
  async function close(): Promise<void> {
    for (const closer of closers.splice(0).reverse()) await closer();
  }

  try {
    const storage = await openStorage(config, (stored) => {
      // It would look as if everything had been lost.
      if (shared && stored === 0 && existsSync(databaseFileIn(dataDirectory)))
        throw new StartupError(
          `${dataDirectory} holds an installation, and the database is empty. Run "cloud-survey move" first, or choose another data folder.`,
        );
    });
    closers.push(() => storage.close());
    const { db, blobs, bucket } = storage;
    const secret = await secretOf(db);
    let [{ events }, dispatch] = [createEventBus(), LOCAL_DISPATCH];
    if (shared) {
      await claimBucket(bucket!, db);
      const cluster = await (await import("./cluster.ts")).joinCluster(shared.databaseUrl);
      closers.push(() => cluster.leave());
      events = cluster.events;
      dispatch = await (
        await import("./jobs/boss-dispatch.ts")
      ).openBossDispatch(shared.databaseUrl, db, cluster.workerId);
    }
    const transact = createTransact(db, blobs, events);
    const tasks = new TaskPool(blobPlaceOf(config), config.jobs);
    const jobs = new JobQueue({ db, transact, tasks, events, dispatch }, config.jobs.concurrency);
    closers.push(
      () => dispatch.close(),
      () => tasks.close(),
      () => jobs.stop(),
    );
    const [uploadDirectory, addresses] = [
      join(dataDirectory, "uploads"),
      createSignedAddresses(secret, config.regionPrefix),
    ];
    return { config, db, transact, blobs, bucket, uploadDirectory, events, tasks, jobs, addresses, secret, close };
  } catch (error) {
    await close();
    throw error;
  }
}
