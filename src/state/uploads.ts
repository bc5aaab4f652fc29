import { create } from "zustand";
import type { UploadItem } from "#machines/upload/upload-item.ts";
import { listedItems } from "#machines/upload/upload-rows.ts";
import type { Committed, LocalFile } from "#machines/upload/upload.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { commitListeners, uploadsActor } from "./uploads-actor.ts";

export type { UploadItem };

/** Small files take hundreds of steps a second, and showing each step would slow the sending. */
const SHOW_EVERY_MS = 300;

export const useUploads = create(() => ({ open: false, items: [] as UploadItem[] }));

let resting: ReturnType<typeof setTimeout> | undefined;

function show(): void {
  const snapshot = uploadsActor.getSnapshot();
  useUploads.setState({ open: !snapshot.matches("closed"), items: listedItems(snapshot.context.rows) });
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = undefined;
    if (uploadsActor.getSnapshot() !== snapshot) show();
  }, SHOW_EVERY_MS);
}

uploadsActor.subscribe((snapshot) => {
  if (!resting || snapshot.matches("closed") === useUploads.getState().open) show();
});

let fileCount = 0;

/** Fids sort in the order of adding, which is then also the order after a reload. */
function localFileOf(file: File): LocalFile {
  const order = [Date.now(), fileCount++].map((number) => number.toString(36).padStart(9, "0"));
  const fid = [...order, Math.random().toString(36).slice(2)].join("-");
  return { fid, name: file.name, size: file.size, lastModified: file.lastModified, content: file };
}

/** Uploads one file, for a form that goes on with it. It rejects when the upload fails or is cancelled. */
function store(file: File, folderId: string): Promise<Committed["file"]> {
  const folded = (name: string) => name.normalize("NFC").toLowerCase();
  const isOwn = (other: Pick<UploadItem, "folderId" | "name" | "size">) =>
    other.folderId === folderId && other.size === file.size && folded(other.name) === folded(file.name);
  uploads.add([file], folderId);
  return new Promise((resolve, reject) => {
    const stop = uploads.onCommitted(({ file: stored }) => isOwn(stored) && end(() => resolve(stored)));
    const watch = uploadsActor.subscribe(({ context }) => {
      const item = context.rows.findLast((row) => isOwn(row.item))?.item;
      if (!item || item.isFail || item.isCancel)
        end(() => reject(new Error(item?.error ?? i18n.t("table.uploadCancelled"))));
    });
    function end(settle: () => void) {
      stop();
      watch.unsubscribe();
      settle();
    }
  });
}

export const uploads = {
  store,
  add: (files: File[], folderId: string): void =>
    uploadsActor.send({ type: "add", files: files.map(localFileOf), folderId }),
  pause: (fid: string): void => uploadsActor.send({ type: "pause", fid }),
  resume: (fid: string): void => uploadsActor.send({ type: "continue", fid }),
  cancel: (fid: string): void => uploadsActor.send({ type: "cancel", fid }),
  retry: (fid: string): void => uploadsActor.send({ type: "retry", fid }),
  setOpen: (open: boolean): void => uploadsActor.send({ type: open ? "open" : "close" }),
  /** Returns the function that stops listening. */
  onCommitted: (listener: (committed: Committed) => void): (() => void) => {
    commitListeners.add(listener);
    return () => commitListeners.delete(listener);
  },
};
