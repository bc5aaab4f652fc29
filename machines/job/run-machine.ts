import { assign, type DoneActorEvent, setup, type SnapshotEvent } from "xstate";
import { type Failure, withFailure } from "#machines/failure.ts";
import type { jobMachine, Watch } from "./job-machine.ts";
import { effect, port } from "#machines/port.ts";

/** Something that a job makes, from its request to the end of that job. */
export function runMachine<Run extends { id: string; job: { id: string; status: string } }, Request>(
  id: string,
  job: ReturnType<typeof jobMachine<Run>>,
) {
  interface Context {
    request: Request | null;
    run: Run | null;
    failure: Failure | null;
  }

  type Event = { type: "start"; request: Request } | { type: "cancel" };

  // TypeScript cannot tell the two actors' events apart while `Run` is open.
  const learnt = ({ event }: { event: DoneActorEvent }) => ({ run: event.output as Run });
  const watched = ({ event }: { event: SnapshotEvent }) => ({
    run: (event.snapshot as unknown as { context: Watch<Run> }).context.latest,
  });
  const endOf = ({ output }: DoneActorEvent) => output as Watch<Run>;
  const ended = ({ event }: { event: DoneActorEvent }) => ({ run: endOf(event).latest, failure: endOf(event).failure });
  const isDone = ({ event }: { event: DoneActorEvent }) => endOf(event).latest.job.status === "done";

  return setup({
    types: { context: {} as Context, events: {} as Event },
    actors: { start: port<Run, { request: Request }>(), job },
    actions: { cancelJob: effect<{ id: string }>() },
  }).createMachine({
    id,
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
          input: ({ context }) => ({ request: context.request! }),
          onDone: { target: "working", actions: assign(learnt) },
          onError: { target: "ready", actions: assign(withFailure) },
        },
      },
      working: {
        invoke: {
          id: "job",
          src: "job",
          input: ({ context }) => ({ latest: context.run! }),
          onSnapshot: { actions: assign(watched) },
          onDone: [
            { guard: isDone, target: "done", actions: assign(ended) },
            { target: "ready", actions: assign(ended) },
          ],
        },
        // The job may end before the cancel reaches it, so only the server's answer leaves this state.
        on: { cancel: { actions: { type: "cancelJob", params: ({ context }) => ({ id: context.run!.job.id }) } } },
      },
      done: {},
    },
  });
}
