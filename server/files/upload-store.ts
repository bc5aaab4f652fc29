import { ERRORS, Server } from "@tus/server";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import { isDiskFull } from "#server/platform/disk-full.ts";
import type { Platform } from "#server/platform/platform.ts";
import { tables, type Upload } from "./tables.ts";
import { folderUploads } from "./upload-bytes.ts";
import { bucketUploads } from "./upload-parts.ts";

export function findUpload(db: Db, id: string): Promise<Upload | undefined> {
  return tables(db).selectFrom("uploads").selectAll().where("id", "=", id).executeTakeFirst();
}

/** tus would answer a fault in its own English, and it drops the cause of a write that failed. */
function onResponseError(_: Request, error: unknown): undefined {
  if (error === ERRORS.FILE_WRITE_ERROR) throw new ApiError("diskFull");
  if (isDiskFull(error)) throw error;
}

/** The bytes of open uploads. tus learns each one's size from our row, so that there is one record and it is durable. */
export function openUploadStore(platform: Platform) {
  async function sizeOf(id: string): Promise<number | undefined> {
    const upload = await findUpload(platform.db, id);
    return upload?.state === "open" ? upload.size : undefined;
  }
  const { datastore, ...bytes } = platform.bucket
    ? bucketUploads(platform, platform.bucket, sizeOf)
    : folderUploads(platform, sizeOf);
  return {
    ...bytes,
    tus: new Server({ path: STREAM_PATHS.tus, datastore, allowedOrigins: [], onResponseError }),
    /** Null when they are gone. */
    receivedBytes: (id: string) =>
      datastore.getUpload(id).then(
        ({ offset }) => offset,
        (error: unknown) => (error instanceof Error ? Promise.reject(error) : null),
      ),
  };
}
