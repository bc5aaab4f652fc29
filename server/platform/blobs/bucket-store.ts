import { utimes } from "node:fs/promises";
import { Readable } from "node:stream";
import pLimit from "p-limit";
import { type BlobStore, writeChunks } from "./blob-store.ts";
import type { Bucket } from "./bucket.ts";

const FOLDER = "blobs/";
const FETCHES_AT_ONCE = 4;

/** Blobs in a bucket. `cache` is this machine's: a blob passes through it, since its name is known only at its end. */
export function bucketStore(bucket: Bucket, cache: BlobStore): BlobStore {
  const turns = pLimit(FETCHES_AT_ONCE);

  // Sent even if it is there, which makes it young again and so safe from collection until its rows are written.
  const publish = (sha256: string) =>
    cache.withLocalCopies([sha256], ([path]) => bucket.putFile(FOLDER + sha256, path!));

  async function fetch(sha256: string): Promise<void> {
    if (await cache.storedAt(sha256))
      return cache.withLocalCopies([sha256], ([path]) => utimes(path!, new Date(), new Date()));
    const copy = await turns(async () => writeChunks(cache, await bucket.get(FOLDER + sha256)));
    if (copy.sha256 !== sha256) throw new Error(`Blob ${sha256} has been altered in the bucket`);
  }

  return {
    async write(produce) {
      const written = await cache.write(produce);
      await publish(written.blob.sha256);
      return written;
    },
    async addFile(path) {
      const blob = await cache.addFile(path);
      await publish(blob.sha256);
      return blob;
    },
    // A range that begins past the end is empty, as it is in a file.
    stream: (sha256, range) =>
      bucket
        .get(FOLDER + sha256, range)
        .catch((error: Error) => (error.name === "InvalidRange" ? Readable.from([]) : Promise.reject(error))),
    async withLocalCopies(hashes, work) {
      await Promise.all([...new Set(hashes)].map(fetch));
      return cache.withLocalCopies(hashes, work);
    },
    storedAt: (sha256) => bucket.modifiedAt(FOLDER + sha256),
    list: () => bucket.list(FOLDER),
    async remove(sha256, olderThan) {
      await bucket.remove(FOLDER + sha256);
      await cache.remove(sha256, olderThan);
    },
    // A bucket cannot delete by age, so it may have lost what was just sent again. The sender's cache has not.
    async secure(sha256) {
      if (await bucket.modifiedAt(FOLDER + sha256)) return true;
      if (!(await cache.secure(sha256))) return false;
      await publish(sha256);
      return true;
    },
    async removeDrafts(olderThan) {
      await cache.removeDrafts(olderThan);
      for await (const sha256 of cache.list())
        if (((await cache.storedAt(sha256)) ?? olderThan) < olderThan) await cache.remove(sha256, olderThan);
    },
  };
}
