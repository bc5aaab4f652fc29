import { mkdirSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { FileStore } from "@tus/file-store";
import { Server, Upload as TusUpload } from "@tus/server";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import type { Db } from "#server/platform/database/db.ts";
import { tables, type Upload } from "./tables.ts";

export function findUpload(db: Db, id: string): Promise<Upload | undefined> {
  return tables(db).selectFrom("uploads").selectAll().where("id", "=", id).executeTakeFirst();
}

/** The bytes of open uploads. tus learns each one's size from our row, so that there is one record and it is durable. */
export function openUploadStore(db: Db, directory: string) {
  mkdirSync(directory, { recursive: true });
  const describe = (id: string, size: number) => new TusUpload({ id, size, offset: 0 });
  const datastore = new FileStore({
    directory,
    configstore: {
      async get(id) {
        const upload = await findUpload(db, id);
        return upload?.state === "open" ? describe(id, upload.size) : undefined;
      },
      set: async () => {},
      delete: async () => {},
    },
  });
  const pathOf = (id: string) => join(directory, id);

  return {
    tus: new Server({ path: STREAM_PATHS.tus, datastore, allowedOrigins: [] }),
    pathOf,
    create: (id: string, size: number) => datastore.create(describe(id, size)),
    /** Null when they are gone. */
    receivedBytes: (id: string) =>
      datastore.getUpload(id).then(
        ({ offset }) => offset,
        (error: unknown) => (error instanceof Error ? Promise.reject(error) : null),
      ),
    remove: (id: string) => rm(pathOf(id), { force: true }),
    list: () => readdir(directory),
  };
}
