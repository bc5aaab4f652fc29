import { sendParent, setup } from "xstate";
import { port } from "#machines/port.ts";
import { type ApiRequest, QUEUE_CODES, type QueueCode, REQUEST_TIMEOUT_MS } from "./request.ts";

export type Outcome = { reply: unknown } | { error: unknown } | { code: QueueCode };

export interface Landed {
  type: "landed";
  flightId: string;
  outcome: Outcome;
}

interface FlightInput {
  flightId: string;
  request: ApiRequest;
}

/** One request on the wire. Stopping it aborts the signal of `send`. */
export const flightMachine = setup({
  types: { input: {} as FlightInput, context: {} as FlightInput },
  actors: { send: port<unknown, ApiRequest>() },
  actions: {
    land: sendParent(({ context }, outcome: Outcome): Landed => ({
      type: "landed",
      flightId: context.flightId,
      outcome,
    })),
  },
  delays: { timeout: REQUEST_TIMEOUT_MS },
}).createMachine({
  id: "flight",
  context: ({ input }) => input,
  initial: "sending",
  states: {
    sending: {
      invoke: {
        src: "send",
        input: ({ context }) => context.request,
        onDone: { target: "landed", actions: { type: "land", params: ({ event }) => ({ reply: event.output }) } },
        onError: { target: "landed", actions: { type: "land", params: ({ event }) => ({ error: event.error }) } },
      },
      after: { timeout: { target: "landed", actions: { type: "land", params: { code: QUEUE_CODES.timeout } } } },
    },
    landed: { type: "final" },
  },
});
