import { createHash, randomUUID } from "node:crypto";
import { copyFile, link, mkdir, open, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileSource, flush, writeFileAtomically } from "#server/platform/file-io.ts";
import type { BlobRef, BlobStore } from "./blob-store.ts";

const READ_CHUNK_BYTES = 2 ** 18;

/** Blobs as `<directory>/<first two digits>/<hash>`. Several processes may write at once. */
export async function openFolderStore(directory: string): Promise<BlobStore> {
  if (await mkdir(join(directory, "drafts"), { recursive: true })) await flush(dirname(directory));
  return readFolderStore(directory);
}

/** For a folder that is there already, and may not be writable. */
export function readFolderStore(directory: string): BlobStore {
  const drafts = join(directory, "drafts");
  const pathOf = (sha256: string) => join(directory, sha256.slice(0, 2), sha256);

  async function publish(draft: string, sha256: string): Promise<void> {
    const path = pathOf(sha256);
    if (await mkdir(dirname(path), { recursive: true })) await flush(directory);
    await rename(draft, path);
    await flush(dirname(path));
    // Renaming a hard link onto its twin leaves both in place.
    await rm(draft, { force: true });
  }

  return {
    async write(produce) {
      const draft = join(drafts, randomUUID());
      const hash = createHash("sha256");
      let size = 0;
      const result = await writeFileAtomically(draft, (file) =>
        produce({
          write(bytes) {
            const writing = file.write(bytes);
            hash.update(bytes);
            size += bytes.length;
            return writing;
          },
        }),
      );
      const sha256 = hash.digest("hex");
      await publish(draft, sha256);
      return { blob: { sha256, size }, result };
    },

    async addFile(path) {
      const draft = join(drafts, randomUUID());
      await utimes(path, new Date(), new Date());
      // Some file systems, such as exFAT, have no hard links.
      await link(path, draft).catch(() => copyFile(path, draft));
      const [blob] = await Promise.all([hashFile(draft), flush(draft, "r+")]);
      await publish(draft, blob.sha256);
      return blob;
    },

    async stream(sha256, range) {
      const file = await open(pathOf(sha256));
      return file.createReadStream({ ...range, highWaterMark: READ_CHUNK_BYTES });
    },

    withLocalCopies: (hashes, work) => work(hashes.map(pathOf)),
    storedAt: (sha256) => modifiedAt(pathOf(sha256)),

    async *list() {
      for (const shard of (await modifiedAt(directory)) ? await readdir(directory) : []) {
        if (/^[0-9a-f]{2}$/.test(shard)) yield* await readdir(join(directory, shard));
      }
    },

    async remove(sha256, olderThan) {
      if (!olderThan) return rm(pathOf(sha256), { force: true });
      // No system deletes a file only if it is old. Once it is moved aside no writer can replace it, so its age holds.
      const aside = join(drafts, randomUUID());
      await rename(pathOf(sha256), aside).catch(nullIfAbsent);
      const modified = await modifiedAt(aside);
      if (modified && modified > olderThan) await publish(aside, sha256);
      else await rm(aside, { force: true });
    },
    secure: async (sha256) => (await modifiedAt(pathOf(sha256))) !== null,

    async removeDrafts(olderThan) {
      for (const name of await readdir(drafts)) {
        const modified = await modifiedAt(join(drafts, name));
        if (modified && modified < olderThan) await rm(join(drafts, name), { force: true });
      }
    },
  };
}

async function hashFile(path: string): Promise<BlobRef> {
  const source = await fileSource(path, "");
  const hash = createHash("sha256");
  for await (const chunk of source.stream()) hash.update(chunk);
  return { sha256: hash.digest("hex"), size: source.size };
}

function nullIfAbsent(error: NodeJS.ErrnoException): null {
  if (error.code === "ENOENT") return null;
  throw error;
}

const modifiedAt = (path: string): Promise<Date | null> => stat(path).then(({ mtime }) => mtime, nullIfAbsent);
