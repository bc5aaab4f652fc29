import { assertEvent, enqueueActions, getInitialSnapshot, setup } from "xstate";
import type { UploadSnapshot } from "./upload-item.ts";
import { uploadMachine } from "./upload-machine.ts";
import { type Row, rowOf, rowsToStart, unfinishedTwin } from "./upload-rows.ts";
import { CLOSE_DELAY_MS, type LocalFile, newUpload, type Upload } from "./upload.ts";

type CentreEvent =
  | { type: "add"; files: LocalFile[]; folderId: string }
  /** An upload from before a reload, or from a tab that has closed. */
  | { type: "restore"; upload: Upload }
  | { type: "pause" | "continue" | "retry" | "cancel"; fid: string }
  | { type: "online" }
  | { type: "open" }
  | { type: "close" }
  /** Stops everything and forgets nothing, so that the same user can carry on later. */
  | { type: "signedOut" }
  | { type: "allComplete" }
  | { type: "needsAttention" }
  | { type: `xstate.snapshot.${string}`; snapshot: UploadSnapshot }
  | { type: `xstate.done.actor.${string}`; actorId: string };

const isAllComplete = (rows: Row[]) => rows.every(({ item }) => item.isComplete || item.isCancel);

/** The list of uploads, each a child actor named by its fid, and the tray that shows it. */
export const uploadCentreMachine = setup({
  types: { context: {} as { rows: Row[] }, events: {} as CentreEvent },
  actors: { upload: uploadMachine },
  actions: {
    admit: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, ["add", "restore"]);
      const uploads =
        event.type === "add" ? event.files.map((file) => newUpload(file, event.folderId)) : [event.upload];
      const rows = [...context.rows];
      for (const upload of uploads) {
        const twin = event.type === "add" ? unfinishedTwin(context.rows, upload) : undefined;
        if (twin) {
          enqueue.sendTo(twin.item.fid, { type: "addedAgain", content: upload.content });
        } else if (!rows.some(({ item }) => item.fid === upload.fid)) {
          rows.push(rowOf(getInitialSnapshot(uploadMachine, upload)));
          enqueue.spawnChild("upload", { id: upload.fid, input: upload, syncSnapshot: true });
        }
      }
      enqueue.assign({ rows });
    }),

    /** Takes in an upload's new state, or with null its end, and hands out the places that are free. */
    follow: enqueueActions(
      ({ context, enqueue }, { fid, snapshot }: { fid: string; snapshot: UploadSnapshot | null }) => {
        const before = context.rows.find(({ item }) => item.fid === fid);
        if (!before) return;
        const after = snapshot && rowOf(snapshot, before);
        const rows = context.rows.map((row) => (row === before ? after : row)).filter((row) => row !== null);
        const starting = rowsToStart(rows);
        enqueue.assign({ rows: rows.map((row) => (starting.includes(row) ? { ...row, running: true } : row)) });
        for (const { item } of starting) enqueue.sendTo(item.fid, { type: "start" });
        if (!after) enqueue.stopChild(fid);
        if (isAllComplete(rows) && !isAllComplete(context.rows)) enqueue.raise({ type: "allComplete" });
        if (snapshot?.matches({ failed: "refused" }) && !before.item.isFail) enqueue.raise({ type: "needsAttention" });
      },
    ),

    passOn: enqueueActions(({ context, event, enqueue }) => {
      for (const { item } of context.rows) {
        if (!("fid" in event) || event.fid === item.fid) enqueue.sendTo(item.fid, { type: event.type });
      }
    }),

    stopAll: enqueueActions(({ context, enqueue }) => {
      for (const { item } of context.rows) enqueue.stopChild(item.fid);
      enqueue.assign({ rows: [] });
    }),
  },
  guards: { isAllComplete: ({ context }) => isAllComplete(context.rows) },
  delays: { closeDelay: CLOSE_DELAY_MS },
}).createMachine({
  id: "uploadCentre",
  context: { rows: [] },
  on: {
    add: { target: ".open", actions: "admit" },
    restore: { target: ".open", actions: "admit" },
    signedOut: { target: ".closed", actions: "stopAll" },
    pause: { actions: "passOn" },
    continue: { actions: "passOn" },
    retry: { actions: "passOn" },
    cancel: { actions: "passOn" },
    online: { actions: "passOn" },
    "xstate.snapshot.*": {
      actions: {
        type: "follow",
        params: ({ event: { snapshot } }) => ({ fid: snapshot.context.upload.fid, snapshot }),
      },
    },
    "xstate.done.actor.*": {
      actions: { type: "follow", params: ({ event }) => ({ fid: event.actorId, snapshot: null }) },
    },
  },
  initial: "closed",
  states: {
    closed: {
      on: {
        open: "open",
        needsAttention: "open",
        // A new drop is counted by itself, once the last is over.
        add: { guard: "isAllComplete", target: "open", actions: ["stopAll", "admit"] },
      },
    },
    open: { on: { close: "closed", allComplete: "closing" } },
    closing: { after: { closeDelay: "closed" }, on: { close: "closed", open: "open" } },
  },
});
