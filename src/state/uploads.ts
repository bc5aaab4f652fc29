import { create } from "zustand";
import type { UploadItem } from "#machines/upload/upload-item.ts";
import { listedItems } from "#machines/upload/upload-rows.ts";
import type { Committed, LocalFile } from "#machines/upload/upload.ts";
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

export const uploads = {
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
