import { randomUUID } from "node:crypto";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { StreamRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY, HOUR, timestamp, timestampAgo } from "#server/platform/time.ts";
import { checkQuota, cutOnLostAccess, recordUsage, releaseUsage } from "#server/spaces/public.ts";
import { addFileVersion, fileInfoOf, type FileVersion, readFileVersion, recordStored } from "./files.ts";
import { checkTakesEntries, findFolder, readFolder } from "./folders.ts";
import { freeName, holderOf } from "./names.ts";
import { type Folder, tables, type Upload } from "./tables.ts";
import { checkUpload } from "./upload-rules.ts";
import { findUpload, openUploadStore } from "./upload-store.ts";
import { log } from "#server/platform/log.ts";

const KEPT_IDLE = 7 * DAY;

/** Runs in the transaction that gives a folder a file or a version of one. Returns the import that it began, if any. */
export type OnFileStored = (tx: Tx, file: FileVersion, userId: string) => Promise<string | null>;

/** Changes an upload only while it is open, and untouched since `idleSince` if that is given. Says whether it was. */
async function updateOpen(db: Db, id: string, change: Partial<Upload>, idleSince?: string): Promise<boolean> {
  const update = tables(db)
    .updateTable("uploads")
    .set({ ...change, touchedAt: timestamp() })
    .$if(idleSince !== undefined, (idle) => idle.where("touchedAt", "<", idleSince!));
  return (await update.where("id", "=", id).where("state", "=", "open").executeTakeFirst()).numUpdatedRows > 0n;
}

/** Their bytes go at the next sweep. */
export async function dropUploadsTo(tx: Tx, folderId: string): Promise<void> {
  const dropped = await tables(tx.db).deleteFrom("uploads").where("folderId", "=", folderId).returning("id").execute();
  for (const { id } of dropped) await releaseUsage(tx, id);
}

export function createUploads(platform: Platform, onStored: OnFileStored) {
  const { db, transact, config, events } = platform;
  const store = openUploadStore(platform);
  /** Hashing a large file outlasts the client's patience, and its next call must join the first. */
  const committing = new Map<string, Promise<void>>();

  async function open({ id: folderId, spaceId }: Folder, givenName: string, size: number, createdBy: string) {
    const name = checkUpload(config, givenName, size);
    const id = randomUUID();
    await transact(async (tx) => {
      checkTakesEntries(found(await findFolder(tx.db, folderId)));
      if ((await holderOf(tx.db, folderId, name))?.kind === "folder") throw new ApiError("nameTaken", { name });
      await checkQuota(tx, spaceId, size, config.defaultQuotaBytes);
      await recordUsage(tx, "reserved", { subjectId: id, spaceId, bytes: size });
      await tables(tx.db)
        .insertInto("uploads")
        .values({ id, spaceId, folderId, name, size, state: "open", createdBy, touchedAt: timestamp() })
        .execute();
      await store.create(id, size);
    });
    return { uploadId: id, uploadUrl: `${config.regionPrefix}${STREAM_PATHS.tus}/${id}` };
  }

  async function markCancelled(id: string, idleSince?: string): Promise<void> {
    await committing.get(id)?.catch(() => {});
    await transact(async (tx) => {
      if (await updateOpen(tx.db, id, { state: "cancelled" }, idleSince)) await releaseUsage(tx, id);
    });
  }

  async function cancel(id: string): Promise<void> {
    await markCancelled(id);
    await store.remove(id);
  }

  async function storeAsFile({ id, folderId, name, size, createdBy }: Upload): Promise<void> {
    const received = await store.receivedBytes(id);
    if (received === null) return;
    if (received < size) throw new ApiError("uploadIncomplete");
    const blob = await store.toBlob(id);
    if (blob?.size !== size) return;
    await transact(async (tx) => {
      if (!(await updateOpen(tx.db, id, {}))) return;
      await releaseUsage(tx, id);
      // A folder that was trashed meanwhile still takes the file, which then comes back with it.
      const folder = found(await readFolder(tx.db, folderId));
      const isFolderName = (await holderOf(tx.db, folderId, name))?.kind === "folder";
      const storedName = isFolderName ? await freeName(tx.db, folderId, name, "file") : name;
      const file = await addFileVersion(tx, folder, { name: storedName, blob, createdBy });
      await recordStored(tx, file, createdBy);
      const importId = await onStored(tx, file, createdBy);
      await updateOpen(tx.db, id, { state: "committed", fileVersionId: file.versionId, importId });
    });
    await store.remove(id);
  }

  async function commit(upload: Upload) {
    const { id } = upload;
    if (!committing.has(id)) {
      const storing = storeAsFile(upload).finally(() => committing.delete(id));
      committing.set(id, storing);
    }
    await committing.get(id)!.catch(async (error: unknown) => {
      // Another server may have committed it meanwhile, and taken its bytes away.
      if ((await findUpload(db, id))?.state === "open") throw error;
    });
    const { fileVersionId, importId } = found(await findUpload(db, id));
    if (!fileVersionId) {
      await cancel(id);
      throw new ApiError("uploadGone");
    }
    return { file: fileInfoOf(await readFileVersion(db, fileVersionId)), importId };
  }

  const chunks: StreamRoute = {
    methods: ["GET", "PATCH"],
    path: `${STREAM_PATHS.tus}/:id`,
    async handle(http, gate) {
      const user = await gate.identify(http);
      const upload = await gate.admit(user.id, await findUpload(db, http.req.param("id")!), "editor");
      if (http.req.method === "GET") throw new ApiError("notFound");
      if (upload.state === "cancelled") throw new ApiError("uploadGone");
      if (upload.state === "committed") {
        // A client that missed the commit's reply must find the upload whole, or it would send the file again.
        const size = String(upload.size);
        const whole = { "Tus-Resumable": "1.0.0", "Upload-Offset": size, "Upload-Length": size };
        return http.body(null, http.req.method === "HEAD" ? 200 : 409, { ...whole, "Cache-Control": "no-store" });
      }
      if (upload.touchedAt < timestampAgo(HOUR)) await updateOpen(db, upload.id, {});
      cutOnLostAccess(events, http, user.id, upload.spaceId, "editor");
      return store.tus.handleWeb(http.req.raw);
    },
  };

  /** What a member who has gone was sending would hold its reservation for a week. */
  async function cancelAllOf(userId: string, spaceId: string): Promise<void> {
    const own = tables(db).selectFrom("uploads").select("id").where("createdBy", "=", userId);
    for (const { id } of await own.where("spaceId", "=", spaceId).where("state", "=", "open").execute())
      await cancel(id);
  }
  events.access.subscribe(({ userId, spaceId, role }, isOwn) => {
    if (isOwn && role === null)
      cancelAllOf(userId, spaceId).catch((error: unknown) => log.error({ err: error }, "A clean-up failed"));
  });

  async function sweep(): Promise<void> {
    const cutoff = timestampAgo(KEPT_IDLE);
    const idle = await tables(db).selectFrom("uploads").select("id").where("touchedAt", "<", cutoff).execute();
    // One may have been taken up again since the list was made. The others' bytes go below.
    for (const { id } of idle) await markCancelled(id, cutoff);
    await tables(db).deleteFrom("uploads").where("touchedAt", "<", cutoff).where("state", "!=", "open").execute();
    for (const id of await store.list()) if ((await findUpload(db, id))?.state !== "open") await store.remove(id);
  }

  return { open, commit, cancel, chunks, sweep };
}
