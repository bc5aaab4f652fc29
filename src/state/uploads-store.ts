import { get, keys } from "idb-keyval";
import type { Upload } from "#machines/upload/upload.ts";
import { APP_NAME } from "#src/api/brand.ts";
import { batchedStore } from "./batched-store.ts";
import { claim } from "./uploads-claims.ts";

/** Raise it when `Upload` changes: a record of another version is left alone. */
const RECORD_VERSION = 1;
/** IndexedDB copies a file onto the system disk. A larger one is asked for again after a reload instead. */
const LARGEST_KEPT_BYTES = 2 ** 30;

// Apart, because a record is rewritten after every chunk and a file only once.
const records = batchedStore(`${APP_NAME}:uploads`, "records");
const files = batchedStore(`${APP_NAME}:upload-files`, "files");

/** Whether leaving the page now would lose an upload. */
export const hasUnkeptUploads = (): boolean => records.isBehind() || files.isBehind();

/** Without IndexedDB an upload still runs; it only does not outlive the page. */
const warn = (error: unknown) => console.warn("Could not keep an upload across reloads.", error);

export interface UploadStore {
  save(upload: Upload): void;
  forget(fid: string): void;
  /** Lets other tabs take over. What is stored stays. */
  close(): void;
}

/** One user's unfinished uploads. Each that no other tab is sending is handed to `onRestored`, now or later. */
export function openUploadStore(userId: string, onRestored: (upload: Upload) => void): UploadStore {
  const prefix = `${RECORD_VERSION}/${userId}/`;
  const claims = new Map<string, AbortController>();
  const savedFiles = new Map<string, Blob | undefined>();
  let isOpen = true;

  function hold(fid: string): Promise<void> {
    const controller = new AbortController();
    claims.set(fid, controller);
    return claim(fid, controller.signal);
  }

  function release(fid: string): void {
    claims.get(fid)?.abort();
    claims.delete(fid);
    savedFiles.delete(fid);
  }

  async function restore(fid: string): Promise<void> {
    await hold(fid);
    // Read only now: the tab that had it may have moved it on, or finished it.
    const record = await get<Upload>(prefix + fid, records.store);
    const content = await get<Blob>(prefix + fid, files.store).catch(() => undefined);
    if (!isOpen) return;
    if (!record) return forget(fid);
    savedFiles.set(fid, content);
    onRestored({ ...record, content });
  }

  async function restoreAll(): Promise<void> {
    // A file with no record was left by a page that closed while erasing both.
    const stored = new Set([...(await keys<string>(records.store)), ...(await keys<string>(files.store))]);
    const own = [...stored].filter((key) => key.startsWith(prefix));
    const fids = own.map((key) => key.slice(prefix.length)).filter((fid) => isOpen && !claims.has(fid));
    await Promise.all(fids.map(restore));
  }

  async function write({ content, ...record }: Upload): Promise<void> {
    const key = prefix + record.fid;
    const isNewFile = record.size <= LARGEST_KEPT_BYTES && savedFiles.get(record.fid) !== content;
    savedFiles.set(record.fid, content);
    await Promise.all([records.change(key, record), isNewFile && files.change(key, content)]);
  }

  async function erase(fid: string): Promise<void> {
    await Promise.all([records.change(prefix + fid, undefined), files.change(prefix + fid, undefined)]);
  }

  function forget(fid: string): void {
    void erase(fid)
      .catch(warn)
      .finally(() => release(fid));
  }

  restoreAll().catch(warn);

  return {
    save(upload) {
      if (!claims.has(upload.fid)) void hold(upload.fid);
      write(upload).catch(warn);
    },
    forget,
    close() {
      isOpen = false;
      for (const fid of claims.keys()) release(fid);
    },
  };
}
