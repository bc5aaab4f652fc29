import type { SnapshotFrom } from "xstate";
import type { uploadMachine } from "./upload-machine.ts";

export type UploadSnapshot = SnapshotFrom<typeof uploadMachine>;

type UploadPhase = "queued" | "sending" | "paused" | "waitingForNetwork" | "committing" | "done" | "failed";

/** A row of the upload centre. All of it is derived from the upload's state. */
export interface UploadItem {
  fid: string;
  name: string;
  size: number;
  sentBytes: number;
  folderId: string;
  phase: UploadPhase;
  error: string | null;
  isFail: boolean;
  isStop: boolean;
  /** Follows the phase `done` by two seconds. */
  isComplete: boolean;
  isCancel: boolean;
}

function phaseOf(snapshot: UploadSnapshot): UploadPhase {
  if (snapshot.hasTag("failed")) return "failed";
  if (snapshot.hasTag("stopped")) return "paused";
  if (snapshot.matches("stored")) return "done";
  if (snapshot.matches({ active: "waiting" })) return "waitingForNetwork";
  if (snapshot.matches({ active: "committing" })) return "committing";
  return snapshot.matches("active") ? "sending" : "queued";
}

export function itemOf(snapshot: UploadSnapshot): UploadItem {
  const { upload, failure } = snapshot.context;
  const isFail = snapshot.hasTag("failed");
  return {
    fid: upload.fid,
    name: upload.name,
    size: upload.size,
    sentBytes: upload.sentBytes,
    folderId: upload.folderId,
    phase: phaseOf(snapshot),
    error: isFail && failure ? failure.message : null,
    isFail,
    isStop: snapshot.hasTag("stopped"),
    isComplete: snapshot.matches({ stored: "complete" }),
    isCancel: snapshot.hasTag("cancelled"),
  };
}
