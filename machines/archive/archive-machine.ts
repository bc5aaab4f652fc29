import { assign, type DoneActorEvent, type ErrorActorEvent, setup } from "xstate";
import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import { type Failure, failureOf } from "#machines/failure.ts";
import { jobMachine, type Watch } from "#machines/job/job-machine.ts";
import { effect, port } from "#machines/port.ts";

export const archiveJobMachine = jobMachine<ArchiveRun>();

export type ArchiveRequest = { projectId: string } | { fileVersionId: string; spaceId: string };

interface Context {
  request: ArchiveRequest | null;
  run: ArchiveRun | null;
  failure: Failure | null;
}

type Event = { type: "start"; request: ArchiveRequest } | { type: "cancel" };

const learnt = ({ event }: { event: DoneActorEvent<ArchiveRun> }) => ({ run: event.output });
const ended = ({ event: { output } }: { event: DoneActorEvent<Watch<ArchiveRun>> }) => ({
  run: output.latest,
  failure: output.failure,
});
const failed = ({ event }: { event: ErrorActorEvent }) => ({ failure: failureOf(event.error) });

/** A backup or a restore, from its request to the end of its job. */
export const archiveMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { start: port<ArchiveRun, ArchiveRequest>(), job: archiveJobMachine },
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
      invoke: {
        id: "job",
        src: "job",
        input: ({ context }) => ({ latest: context.run! }),
        onSnapshot: { actions: assign(({ event }) => ({ run: event.snapshot.context.latest })) },
        onDone: [
          { guard: ({ event }) => event.output.latest.job.status === "done", target: "done", actions: assign(ended) },
          { target: "ready", actions: assign(ended) },
        ],
      },
      // The job may end before the cancel reaches it, so only the server's answer leaves this state.
      on: { cancel: { actions: { type: "cancelJob", params: ({ context }) => ({ id: context.run!.job.id }) } } },
    },
    done: {},
  },
});
