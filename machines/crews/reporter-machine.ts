import { and, assign, not, setup } from "xstate";
import type { DeviceKind } from "#core/contract/crew-limits.ts";
import type { Position } from "#core/survey/crews/position.ts";
import type { Script } from "#core/survey/crews/simulate.ts";
import { type Failure, failureOf, isUnreachable, withFailure } from "#machines/failure.ts";
import { port, type Timed } from "#machines/port.ts";

export const SEND_MS = 1000;
export const SEND_AFTER_FAILURE_MS = 5000;
const BATCH = 1000;

export interface Assignment {
  spaceId: string;
  /** Left out: the user's own phone, whose positions arrive as events. */
  simulation?: { name: string; kind: DeviceKind; script: Script };
}

export interface Enrolment {
  id: string;
  token: string;
  /** The server's clock. */
  now: number;
}

interface Context extends Timed {
  assignment: Assignment | null;
  device: Enrolment | null;
  /** What to add to this machine's clock to get the server's. */
  offset: number;
  /** How many of the script's positions have fallen due. */
  played: number;
  /** What the server does not have yet, and how many of the first are on their way. */
  unsent: Position[];
  sending: number;
  failure: Failure | null;
}

type Event =
  | { type: "start"; assignment: Assignment }
  | { type: "position"; position: Position }
  | { type: "stop" | "abandon" };

const batchOf = ({ context: { device, unsent, sending } }: { context: Context }) => ({
  token: device!.token,
  positions: unsent.slice(0, sending),
});

/** Makes this browser a device: a member's phone, or a simulator. */
export const reporterMachine = setup({
  types: { context: {} as Context, input: {} as Timed, events: {} as Event },
  actors: {
    enrol: port<Enrolment, Assignment>(),
    send: port<unknown, { token: string; positions: Position[] }>(),
    signOff: port<unknown, { token: string }>(),
  },
  guards: {
    hasUnsent: ({ context }) => context.unsent.length > 0,
    isPlayedOut: ({ context }) => context.played === context.assignment?.simulation?.script.length,
  },
  actions: {
    play: assign(({ context: { assignment, device, played, unsent, now, offset } }) => {
      const [script, due] = [assignment!.simulation?.script ?? [], [...unsent]];
      let next = played;
      for (; next < script.length && device!.now + script[next]!.time <= now() + offset; next++)
        due.push({ ...script[next]!, time: device!.now + script[next]!.time });
      return { played: next, unsent: due };
    }),
    takeBatch: assign({ sending: ({ context }) => Math.min(context.unsent.length, BATCH) }),
    dropBatch: assign({ unsent: ({ context }) => context.unsent.slice(context.sending), failure: null }),
  },
}).createMachine({
  id: "reporter",
  context: ({ input }) => ({
    ...input,
    assignment: null,
    device: null,
    offset: 0,
    played: 0,
    unsent: [],
    sending: 0,
    failure: null,
  }),
  initial: "off",
  // The page is going, and cannot wait for a reply.
  on: { abandon: ".off" },
  states: {
    off: {
      on: {
        start: {
          target: "enrolling",
          actions: assign(({ event }) => ({ assignment: event.assignment, played: 0, unsent: [], failure: null })),
        },
      },
    },
    enrolling: {
      on: { stop: "off" },
      invoke: {
        src: "enrol",
        input: ({ context }) => context.assignment!,
        onDone: {
          target: "reporting",
          actions: assign(({ context, event }) => ({ device: event.output, offset: event.output.now - context.now() })),
        },
        onError: { target: "off", actions: assign(withFailure) },
      },
    },
    reporting: {
      initial: "waiting",
      on: {
        stop: [{ guard: "hasUnsent", target: "sendingLast" }, { target: "signingOff" }],
        position: {
          actions: assign(({ context: { unsent, now, offset }, event }) => ({
            unsent: [...unsent, { ...event.position, time: now() + offset }],
          })),
        },
      },
      states: {
        waiting: {
          always: { guard: and(["isPlayedOut", not("hasUnsent")]), target: "#reporter.signingOff" },
          after: { [SEND_MS]: "gathering" },
        },
        offline: { after: { [SEND_AFTER_FAILURE_MS]: "gathering" } },
        gathering: { entry: "play", always: [{ guard: "hasUnsent", target: "sending" }, { target: "waiting" }] },
        sending: {
          entry: "takeBatch",
          invoke: {
            src: "send",
            input: batchOf,
            onDone: { target: "waiting", actions: "dropBatch" },
            onError: [
              {
                guard: ({ event }) => isUnreachable(failureOf(event.error)) || failureOf(event.error).status >= 500,
                target: "offline",
                actions: assign(withFailure),
              },
              { target: "#reporter.off", actions: assign(withFailure) },
            ],
          },
        },
      },
    },
    sendingLast: {
      entry: "takeBatch",
      invoke: {
        src: "send",
        input: batchOf,
        onDone: [
          {
            guard: ({ context }) => context.unsent.length > context.sending,
            target: "sendingLast",
            reenter: true,
            actions: "dropBatch",
          },
          { target: "signingOff", actions: "dropBatch" },
        ],
        onError: { target: "signingOff", actions: assign(withFailure) },
      },
    },
    // A device that has signed off is not reported as silent.
    signingOff: {
      invoke: {
        src: "signOff",
        input: ({ context }) => ({ token: context.device!.token }),
        onDone: "off",
        onError: "off",
      },
    },
  },
});
