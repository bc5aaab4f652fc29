import { assign, type DoneActorEvent, type ErrorActorEvent, setup } from "xstate";
import type { ExportInfo, ExportRequest } from "#core/contract/schemas/exports.ts";
import { type Failure, failureOf } from "#machines/failure.ts";
import { effect, port } from "#machines/port.ts";

export const POLL_MS = 300;
/** A job outlives a lost connection or a restart of the server, so asking goes on, more slowly. */
export const POLL_AFTER_FAILURE_MS = 2000;

interface Context {
  request: ExportRequest | null;
  info: ExportInfo | null;
  failure: Failure | null;
}

type Event = { type: "start"; request: ExportRequest } | { type: "cancel" } | { type: "save" } | { type: "edit" };

const learnt = ({ event }: { event: DoneActorEvent<ExportInfo> }) => ({ info: event.output });
const failed = ({ event }: { event: ErrorActorEvent }) => ({ failure: failureOf(event.error) });

/** An export, from its request to the saved file. */
export const exportMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: {
    create: port<ExportInfo, ExportRequest>(),
    check: port<ExportInfo, { id: string }>(),
    save: port<void, { id: string }>(),
  },
  actions: { cancelJob: effect<{ id: string }>() },
}).createMachine({
  id: "export",
  context: { request: null, info: null, failure: null },
  initial: "editing",
  states: {
    editing: {
      on: {
        start: {
          target: "creating",
          actions: assign(({ event }) => ({ request: event.request, info: null, failure: null })),
        },
      },
    },
    creating: {
      invoke: {
        src: "create",
        input: ({ context }) => context.request!,
        onDone: { target: "writing", actions: assign(learnt) },
        onError: { target: "editing", actions: assign(failed) },
      },
    },
    writing: {
      initial: "waiting",
      always: [
        { guard: ({ context }) => context.info!.job.status === "done", target: "saving" },
        { guard: ({ context }) => ["failed", "cancelled"].includes(context.info!.job.status), target: "editing" },
      ],
      on: {
        cancel: {
          target: "editing",
          actions: [
            { type: "cancelJob", params: ({ context }) => ({ id: context.info!.job.id }) },
            assign({ info: null }),
          ],
        },
      },
      states: {
        waiting: { after: { [POLL_MS]: "checking" } },
        offline: { after: { [POLL_AFTER_FAILURE_MS]: "checking" } },
        checking: {
          invoke: {
            src: "check",
            input: ({ context }) => ({ id: context.info!.id }),
            onDone: { target: "waiting", actions: assign(learnt) },
            onError: [
              { guard: ({ event }) => [0, 502, 503, 504].includes(failureOf(event.error).status), target: "offline" },
              { target: "#export.editing", actions: assign(failed) },
            ],
          },
        },
      },
    },
    saving: {
      entry: assign({ failure: null }),
      invoke: {
        src: "save",
        input: ({ context }) => ({ id: context.info!.id }),
        onDone: "written",
        onError: { target: "written", actions: assign(failed) },
      },
    },
    written: { on: { save: "saving", edit: { target: "editing", actions: assign({ info: null, failure: null }) } } },
  },
});
