import { useSelector } from "@xstate/react";
import { useMemo } from "react";
import type { UploadItem } from "#machines/upload/upload-item.ts";
import { listedItems } from "#machines/upload/upload-rows.ts";
import type { Committed, LocalFile } from "#machines/upload/upload.ts";
import { commitListeners, uploadsActor } from "./uploads-actor.ts";

export type { UploadItem };

export function useUploads(): { open: boolean; items: UploadItem[] } {
  const open = useSelector(uploadsActor, (snapshot) => !snapshot.matches("closed"));
  const rows = useSelector(uploadsActor, (snapshot) => snapshot.context.rows);
  return useMemo(() => ({ open, items: listedItems(rows) }), [open, rows]);
}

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
