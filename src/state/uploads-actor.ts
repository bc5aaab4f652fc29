import { createActor, fromPromise } from "xstate";
import { uploadCentreMachine } from "#machines/upload/upload-centre-machine.ts";
import { uploadMachine } from "#machines/upload/upload-machine.ts";
import type { Committed } from "#machines/upload/upload.ts";
import { callUnreported } from "#src/api/client.ts";
import { report } from "#src/api/report.ts";
import { fetchOffset, sendChunk } from "#src/api/tus.ts";
import { openUploadStore, type UploadStore } from "./uploads-store.ts";

export const commitListeners = new Set<(committed: Committed) => void>();

let store: UploadStore | null = null;

const upload = uploadMachine.provide({
  actors: {
    initUpload: fromPromise(({ input, signal }) => callUnreported("initUpload", { body: input }, { signal })),
    fetchOffset: fromPromise(({ input, signal }) => fetchOffset(input, signal)),
    sendChunk: fromPromise(({ input, signal }) => sendChunk(input, signal)),
    commitUpload: fromPromise(({ input: { uploadId }, signal }) =>
      callUnreported("commitUpload", { body: { uploadId } }, { signal }),
    ),
  },
  actions: {
    store: (_, stored) => store?.save(stored),
    forget: (_, { fid }) => store?.forget(fid),
    reportDenial: (_, failure) => report(failure),
    cancelUpload(_, { uploadId }) {
      // If the server cannot be told, the upload and its reservation expire there.
      callUnreported("cancelUpload", { body: { uploadId } }).catch(() => {});
    },
    announce(_, committed) {
      // Outside the transition, where a listener that throws would stop the actor.
      for (const listener of commitListeners) queueMicrotask(() => listener(committed));
    },
  },
});

export const uploadsActor = createActor(uploadCentreMachine.provide({ actors: { upload } }));

/** Takes up this user's unfinished uploads, and puts down anyone else's. */
export function setUploader(userId: string | null): void {
  uploadsActor.send({ type: "signedOut" });
  store?.close();
  store = userId ? openUploadStore(userId, (stored) => uploadsActor.send({ type: "restore", upload: stored })) : null;
}
