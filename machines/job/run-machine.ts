import { assign, type DoneActorEvent, type ErrorActorEvent, setup } from "xstate";
import { type Failure, failureOf } from "#machines/failure.ts";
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

  const learnt = ({ event }: { event: DoneActorEvent<Run> }) => ({ run: event.output });
  const ended = ({ event: { output } }: { event: DoneActorEvent<Watch<Run>> }) => ({
    run: output.latest,
    failure: output.failure,
  });
  const failed = ({ event }: { event: ErrorActorEvent }) => ({ failure: failureOf(event.error) });

  return setup({
    types: { context: {} as Context, events: {} as Event },
    actors: { start: port<Run, Request>(), job },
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
}
