import { assign, setup } from "xstate";
import { type Failure, failureOf, isUnreachable, withFailure } from "#machines/failure.ts";
import { port } from "#machines/port.ts";

export const POLL_MS = 300;
/** A job outlives a lost connection or a restart of the server, so asking goes on, more slowly. */
export const POLL_AFTER_FAILURE_MS = 2000;

/** What the server says of something that a job works on, such as an export. */
interface Work {
  id: string;
  job: { status: string };
}

export interface Watch<Watched> {
  latest: Watched;
  /** Why the server would say no more. A job's own failure is in `latest`. */
  failure: Failure | null;
}

/** Asks after a job until it ends. A parent reads its progress from the snapshots. */
export function jobMachine<Watched extends Work>() {
  return setup({
    types: { context: {} as Watch<Watched>, input: {} as { latest: Watched }, output: {} as Watch<Watched> },
    actors: { check: port<Watched, { id: string }>() },
  }).createMachine({
    id: "job",
    context: ({ input: { latest } }) => ({ latest, failure: null }),
    output: ({ context }) => context,
    initial: "waiting",
    states: {
      waiting: {
        always: {
          guard: ({ context }) => ["done", "failed", "cancelled"].includes(context.latest.job.status),
          target: "ended",
        },
        after: { [POLL_MS]: "checking" },
      },
      offline: { after: { [POLL_AFTER_FAILURE_MS]: "checking" } },
      checking: {
        invoke: {
          src: "check",
          input: ({ context }) => ({ id: context.latest.id }),
          onDone: { target: "waiting", actions: assign(({ event }) => ({ latest: event.output })) },
          onError: [
            { guard: ({ event }) => isUnreachable(failureOf(event.error)), target: "offline" },
            { target: "ended", actions: assign(withFailure) },
          ],
        },
      },
      ended: { type: "final" },
    },
  });
}
