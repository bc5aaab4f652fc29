import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { open, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { DataStore, ERRORS, Upload as TusUpload } from "@tus/server";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import type { Bucket } from "#server/platform/blobs/bucket.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import type { UploadBytes } from "./upload-bytes.ts";

const FOLDER = "uploads/";

const tables = (db: Db) =>
  db.withTables<{ uploadParts: { uploadId: string; start: number; size: number; key: string } }>();

/** What has arrived of a chunk whose connection breaks is kept. tus reports the break itself. */
async function* untilBroken(stream: Readable): AsyncGenerator<Buffer> {
  try {
    yield* stream;
  } catch {
    return;
  }
}

/**
 * Open uploads in a bucket, with an object for each chunk, so that any server can take the next. A chunk counts once
 * its row is written, and of two that race for one offset the row's key lets one win. tus's own S3 store needs a lock
 * across machines, and can lose a chunk that it has acknowledged.
 */
export function bucketUploads(
  { db, blobs, uploadDirectory }: Platform,
  bucket: Bucket,
  sizeOf: (id: string) => Promise<number | undefined>,
): UploadBytes {
  mkdirSync(uploadDirectory, { recursive: true });
  const partsOf = (id: string) => tables(db).selectFrom("uploadParts").selectAll().where("uploadId", "=", id);

  class Parts extends DataStore {
    override async getUpload(id: string): Promise<TusUpload> {
      const [size, last] = await Promise.all([
        sizeOf(id),
        partsOf(id).orderBy("start", "desc").limit(1).executeTakeFirst(),
      ]);
      if (size === undefined) throw ERRORS.FILE_NO_LONGER_EXISTS;
      return new TusUpload({ id, size, offset: last ? last.start + last.size : 0 });
    }

    override async write(stream: Readable, uploadId: string, start: number): Promise<number> {
      const name = `${uploadId}.${randomUUID()}`;
      const [path, key] = [join(uploadDirectory, name), FOLDER + name];
      const file = await open(path, "wx");
      try {
        let size = 0;
        for await (const chunk of untilBroken(stream)) {
          await file.writeFile(chunk);
          size += chunk.length;
        }
        if (size === 0) return start;
        await bucket.putFile(key, path);
        const insert = tables(db).insertInto("uploadParts").values({ uploadId, start, size, key });
        if (
          !(await insert
            .onConflict((conflict) => conflict.doNothing())
            .returning("key")
            .executeTakeFirst())
        )
          throw ERRORS.INVALID_OFFSET;
        return start + size;
      } finally {
        await file.close();
        await rm(path, { force: true });
      }
    }
  }

  async function* bytesOf(id: string): AsyncGenerator<Uint8Array> {
    for (const { key } of await partsOf(id).orderBy("start").execute()) yield* await bucket.get(key);
  }

  return {
    datastore: new Parts(),
    create: async () => {},
    toBlob: (id) =>
      writeChunks(blobs, bytesOf(id)).catch((error: Error) =>
        error.name === "NoSuchKey" ? null : Promise.reject(error),
      ),
    async remove(id) {
      await tables(db).deleteFrom("uploadParts").where("uploadId", "=", id).execute();
      for await (const rest of bucket.list(FOLDER + id)) await bucket.remove(FOLDER + id + rest);
      for (const name of await readdir(uploadDirectory))
        if (name.startsWith(id)) await rm(join(uploadDirectory, name), { force: true });
    },
    async list() {
      const names = await readdir(uploadDirectory);
      for await (const name of bucket.list(FOLDER)) names.push(name);
      return [...new Set(names.map((name) => name.split(".")[0]!))];
    },
  };
}
