import { mkdirSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { FileStore } from "@tus/file-store";
import { type DataStore, Upload as TusUpload } from "@tus/server";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Platform } from "#server/platform/platform.ts";

/** Where the bytes of open uploads lie. */
export interface UploadBytes {
  datastore: DataStore;
  create(id: string, size: number): Promise<unknown>;
  /** Null when some are gone. */
  toBlob(id: string): Promise<BlobRef | null>;
  remove(id: string): Promise<void>;
  /** The uploads that have bytes here. */
  list(): Promise<string[]>;
}

/** `sizeOf` gives an upload's size while it is open. */
export function folderUploads(
  { blobs, uploadDirectory: directory }: Platform,
  sizeOf: (id: string) => Promise<number | undefined>,
): UploadBytes {
  mkdirSync(directory, { recursive: true });
  const describe = (id: string, size: number) => new TusUpload({ id, size, offset: 0 });
  const datastore = new FileStore({
    directory,
    configstore: {
      async get(id) {
        const size = await sizeOf(id);
        return size === undefined ? undefined : describe(id, size);
      },
      set: async () => {},
      delete: async () => {},
    },
  });
  return {
    datastore,
    create: (id, size) => datastore.create(describe(id, size)),
    toBlob: (id) => blobs.addFile(join(directory, id)),
    remove: (id) => rm(join(directory, id), { force: true }),
    list: () => readdir(directory),
  };
}
