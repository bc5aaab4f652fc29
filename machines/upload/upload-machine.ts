import { assign, enqueueActions } from "xstate";
import { LIMITS } from "#core/contract/limits.ts";
import { forget, opened, remoteOf, store, takeContent, timedOut, troubled, update } from "./upload-actions.ts";
import { uploadSetup } from "./upload-setup.ts";

/** One file's way to the server. The upload centre says when it may start. */
export const uploadMachine = uploadSetup.createMachine({
  id: "upload",
  context: ({ input }) => ({ upload: input, failure: null, waits: 0, serverErrors: 0, restarts: 0 }),
  entry: store,
  on: { cancel: ".cancelled" },
  initial: "queued",
  states: {
    queued: {
      always: { guard: "isPaused", target: "paused" },
      on: { start: "active", pause: "paused", addedAgain: { actions: takeContent } },
    },
    active: {
      on: { pause: "paused", addedAgain: { actions: takeContent } },
      initial: "resuming",
      states: {
        resuming: {
          always: [
            { guard: "isUnopened", target: "opening" },
            // A commit whose reply was lost has removed the tus upload; asking for its offset would send it all again.
            { guard: "isAllSent", target: "committing" },
            { target: "locating" },
          ],
        },
        // Left to finish whatever the user does, since only its reply names the reservation that the server has made.
        opening: {
          invoke: {
            src: "initUpload",
            input: ({ context: { upload } }) => ({ folderId: upload.folderId, name: upload.name, size: upload.size }),
            onDone: [
              { guard: "isCancelling", target: "#upload.cancelled", actions: opened },
              { guard: "isPaused", target: "#upload.paused", actions: opened },
              { target: "advancing", actions: opened },
            ],
            onError: [
              { guard: "isCancelling", target: "#upload.cancelled" },
              { guard: "isPaused", target: "#upload.paused" },
              troubled,
            ],
          },
          on: { cancel: ".cancelling" },
          initial: "wanted",
          states: {
            wanted: { on: { pause: { target: "pausing", actions: update({ paused: true }) } } },
            pausing: {
              tags: "stopped",
              on: {
                continue: { target: "wanted", actions: update({ paused: false }) },
                addedAgain: { target: "wanted", actions: [...takeContent, ...update({ paused: false })] },
                pause: {},
              },
            },
            cancelling: { id: "cancelling", tags: "cancelled", entry: forget, on: { pause: {} } },
          },
        },
        locating: {
          invoke: {
            src: "fetchOffset",
            input: remoteOf,
            onDone: {
              target: "advancing",
              actions: [{ type: "update", params: ({ event }) => ({ sentBytes: event.output }) }, store],
            },
            onError: troubled,
          },
          after: { timeout: timedOut },
        },
        advancing: { always: [{ guard: "isAllSent", target: "committing" }, { target: "sending" }] },
        sending: {
          invoke: {
            src: "sendChunk",
            input: ({ context, context: { upload } }) => ({
              remote: remoteOf({ context }),
              content: upload.content,
              start: upload.sentBytes,
              end: Math.min(upload.sentBytes + LIMITS.uploadChunkBytes, upload.size),
            }),
            onDone: {
              target: "advancing",
              actions: [
                { type: "update", params: ({ event }) => ({ sentBytes: event.output, forbidden: false }) },
                store,
                assign({ failure: null, waits: 0, serverErrors: 0 }),
              ],
            },
            onError: troubled,
          },
          after: { timeout: timedOut },
        },
        committing: {
          invoke: {
            src: "commitUpload",
            input: remoteOf,
            onDone: { target: "#upload.stored", actions: { type: "announce", params: ({ event }) => event.output } },
            onError: troubled,
          },
        },
        troubled: {
          entry: enqueueActions(({ context: { failure }, check, enqueue }) => {
            if (failure && check("isNewDenial")) enqueue({ type: "reportDenial", params: failure });
          }),
          always: [
            { guard: "isUnreachable", target: "waiting" },
            { guard: "serverMayRecover", target: "waiting" },
            {
              guard: "isLostByServer",
              target: "opening",
              actions: [
                ...update({ remote: null, sentBytes: 0 }),
                assign({ restarts: ({ context }) => context.restarts + 1 }),
              ],
            },
            { guard: "isForbidden", target: "#upload.failed.forbidden", actions: update({ forbidden: true }) },
            { target: "#upload.failed" },
          ],
        },
        waiting: {
          after: { backOff: "resuming" },
          on: { online: "resuming", retry: "resuming" },
          exit: assign({ waits: ({ context }) => context.waits + 1 }),
        },
      },
    },
    paused: {
      tags: "stopped",
      entry: update({ paused: true }),
      on: {
        continue: { target: "queued", actions: [...update({ paused: false }), "startAfresh"] },
        addedAgain: { target: "queued", actions: [...takeContent, ...update({ paused: false }), "startAfresh"] },
      },
    },
    failed: {
      tags: ["failed", "stopped"],
      on: { retry: "queued", continue: "queued", addedAgain: { target: "queued", actions: takeContent } },
      exit: "startAfresh",
      initial: "refused",
      states: {
        refused: {},
        // A role can be given back, and nothing tells this page when.
        forbidden: { after: { forbiddenRetry: "#upload.queued" } },
      },
    },
    stored: {
      entry: forget,
      on: { cancel: "dismissed" },
      initial: "settling",
      states: { settling: { after: { completion: "complete" } }, complete: {} },
    },
    cancelled: {
      type: "final",
      tags: "cancelled",
      entry: enqueueActions(({ context: { upload }, enqueue }) => {
        enqueue(forget);
        if (upload.remote) enqueue({ type: "cancelUpload", params: upload.remote });
      }),
    },
    dismissed: { type: "final", tags: "cancelled" },
  },
});
