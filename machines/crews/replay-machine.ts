import { assign, setup } from "xstate";
import type { Timed } from "#machines/port.ts";

const FRAME_MS = 100;

interface Context extends Timed {
  /** From the day's first position to its last. */
  from: number;
  to: number;
  time: number;
  pace: number;
  /** By the real clock, when `time` was last moved on. */
  steppedAt: number;
}

type Event =
  | { type: "open"; from: number; to: number }
  | { type: "seek"; time: number }
  | { type: "pace"; pace: number }
  | { type: "toggle" | "close" };

/** The clock of a replayed day. */
export const replayMachine = setup({
  types: { context: {} as Context, input: {} as Timed, events: {} as Event },
}).createMachine({
  id: "replay",
  context: ({ input }) => ({ ...input, from: 0, to: 0, time: 0, pace: 60, steppedAt: 0 }),
  initial: "closed",
  on: {
    // A day opens at its end, where the whole of each track shows.
    open: { target: ".paused", actions: assign(({ event: { from, to } }) => ({ from, to, time: to })) },
    close: ".closed",
    seek: {
      actions: assign(({ context: { from, to }, event }) => ({ time: Math.max(from, Math.min(to, event.time)) })),
    },
    pace: { actions: assign(({ event }) => ({ pace: event.pace })) },
  },
  states: {
    closed: {},
    paused: {
      on: {
        toggle: {
          target: "playing",
          actions: assign(({ context: { from, to, time, now } }) => ({
            time: time < to ? time : from,
            steppedAt: now(),
          })),
        },
      },
    },
    playing: {
      on: { toggle: "paused" },
      always: { guard: ({ context }) => context.time >= context.to, target: "paused" },
      after: {
        [FRAME_MS]: {
          target: "playing",
          reenter: true,
          actions: assign(({ context: { to, time, pace, steppedAt, now } }) => ({
            time: Math.min(to, time + pace * (now() - steppedAt)),
            steppedAt: now(),
          })),
        },
      },
    },
  },
});
