import { assign, type DoneActorEvent, type ErrorActorEvent, setup } from "xstate";
import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import { type Failure, failureOf } from "#machines/failure.ts";
import { effect, port } from "#machines/port.ts";

export const POLL_MS = 400;
/** A job outlives a lost connection or a restart of the server, so asking goes on, more slowly. */
export const POLL_AFTER_FAILURE_MS = 2000;

export type ArchiveRequest = { projectId: string } | { fileVersionId: string; spaceId: string };

interface Context {
  request: ArchiveRequest | null;
  run: ArchiveRun | null;
  failure: Failure | null;
}

type Event = { type: "start"; request: ArchiveRequest } | { type: "cancel" };

const learnt = ({ event }: { event: DoneActorEvent<ArchiveRun> }) => ({ run: event.output });
const failed = ({ event }: { event: ErrorActorEvent }) => ({ failure: failureOf(event.error) });

/** A backup or a restore, from its request to the end of its job. */
export const archiveMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { start: port<ArchiveRun, ArchiveRequest>(), check: port<ArchiveRun, { id: string }>() },
  actions: { cancelJob: effect<{ id: string }>() },
}).createMachine({
  id: "archive",
  context: { request: null, run: null, failure: null },
  initial: "ready",
  states: {
    ready: {
      on: {
        start: {
          target: "starting",
          actions: assign(({ event }) => ({ request: event.request, run: null, failure: null })),
        },
      },
    },
    starting: {
      invoke: {
        src: "start",
        input: ({ context }) => context.request!,
        onDone: { target: "working", actions: assign(learnt) },
        onError: { target: "ready", actions: assign(failed) },
      },
    },
    working: {
      initial: "waiting",
      always: [
        { guard: ({ context }) => context.run!.job.status === "done", target: "done" },
        { guard: ({ context }) => ["failed", "cancelled"].includes(context.run!.job.status), target: "ready" },
      ],
      // The job may end before the cancel reaches it, so only the server's answer leaves this state.
      on: { cancel: { actions: { type: "cancelJob", params: ({ context }) => ({ id: context.run!.job.id }) } } },
      states: {
        waiting: { after: { [POLL_MS]: "checking" } },
        offline: { after: { [POLL_AFTER_FAILURE_MS]: "checking" } },
        checking: {
          invoke: {
            src: "check",
            input: ({ context }) => ({ id: context.run!.id }),
            onDone: { target: "waiting", actions: assign(learnt) },
            onError: [
              { guard: ({ event }) => [0, 502, 503, 504].includes(failureOf(event.error).status), target: "offline" },
              { target: "#archive.ready", actions: assign(failed) },
            ],
          },
        },
      },
    },
    done: {},
  },
});
