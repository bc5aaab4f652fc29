import { assign, setup, stateIn } from "xstate";
import { ERRORS } from "#core/contract/errors.ts";
import { type Failure, failureOf } from "#machines/failure.ts";
import { effect, port } from "#machines/port.ts";
import { REQUEST_TIMEOUT_MS } from "#machines/request-queue/request.ts";
import {
  BACK_OFF_MS,
  type Committed,
  COMPLETION_DELAY_MS,
  FORBIDDEN_RETRY_MS,
  MOST_RESTARTS,
  MOST_SERVER_ERRORS,
  type Remote,
  type Trouble,
  troubleOf,
  type Upload,
} from "./upload.ts";

export interface UploadContext {
  upload: Upload;
  failure: Failure | null;
  /** Since a chunk last got through. */
  waits: number;
  serverErrors: number;
  /** How often the server has lost the upload. */
  restarts: number;
}

type UploadEvent =
  /** The upload centre has a place for it. */
  | { type: "start" }
  | { type: "pause" }
  | { type: "continue" }
  | { type: "retry" }
  | { type: "cancel" }
  | { type: "online" }
  /** The user has picked the same file again. */
  | { type: "addedAgain"; content?: Blob };

export interface Chunk {
  remote: Remote;
  content?: Blob;
  /** In bytes, `end` exclusive. */
  start: number;
  end: number;
}

const isTrouble =
  (...kinds: Trouble[]) =>
  ({ context: { failure } }: { context: UploadContext }) =>
    failure !== null && kinds.includes(troubleOf(failure));

export const uploadSetup = setup({
  types: {
    input: {} as Upload,
    context: {} as UploadContext,
    events: {} as UploadEvent,
    tags: {} as "stopped" | "failed" | "cancelled",
  },
  actors: {
    initUpload: port<Remote, Pick<Upload, "folderId" | "name" | "size">>(),
    /** How many bytes the server holds. */
    fetchOffset: port<number, Remote>(),
    /** How many bytes the server holds afterwards. */
    sendChunk: port<number, Chunk>(),
    commitUpload: port<Committed, Remote>(),
  },
  actions: {
    store: effect<Upload>(),
    forget: effect<{ fid: string }>(),
    cancelUpload: effect<Remote>(),
    announce: effect<Committed>(),
    /** Lets a 401 or a 403 act as it does for any request. */
    reportDenial: effect<Failure>(),

    update: assign(({ context }, changes: Partial<Upload>) => ({ upload: { ...context.upload, ...changes } })),
    noteFailure: assign(({ context: { upload, serverErrors } }, { error }: { error: unknown }) => {
      const failure = failureOf(error);
      return {
        failure,
        serverErrors: serverErrors + (troubleOf(failure) === "serverError" ? 1 : 0),
        // Having sent everything, the upload would go straight back to committing without asking what is missing.
        upload: failure.code === ERRORS.uploadIncomplete.code ? { ...upload, sentBytes: 0 } : upload,
      };
    }),
    startAfresh: assign({ failure: null, waits: 0, serverErrors: 0, restarts: 0 }),
  },
  guards: {
    isPaused: ({ context }) => context.upload.paused,
    isCancelling: stateIn("#cancelling"),
    isUnopened: ({ context }) => context.upload.remote === null,
    isAllSent: ({ context: { upload } }) => upload.sentBytes >= upload.size,
    isNewDenial: (args) =>
      isTrouble("unauthorized")(args) || (isTrouble("forbidden")(args) && !args.context.upload.forbidden),
    isForbidden: isTrouble("forbidden"),
    isUnreachable: isTrouble("unreachable", "unauthorized"),
    serverMayRecover: (args) => isTrouble("serverError")(args) && args.context.serverErrors < MOST_SERVER_ERRORS,
    isLostByServer: (args) =>
      isTrouble("gone")(args) && args.context.upload.remote !== null && args.context.restarts < MOST_RESTARTS,
  },
  delays: {
    backOff: ({ context }) => Math.min(BACK_OFF_MS.first * 2 ** context.waits, BACK_OFF_MS.longest),
    timeout: REQUEST_TIMEOUT_MS,
    forbiddenRetry: FORBIDDEN_RETRY_MS,
    completion: COMPLETION_DELAY_MS,
  },
});
