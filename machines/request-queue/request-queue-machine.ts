import { assertEvent, assign, enqueueActions, setup } from "xstate";
import { effect, type Timed } from "#machines/port.ts";
import { type CacheEntry, type CachePolicy, freshEntries, withReply } from "./cache.ts";
import { flightMachine, type Landed, type Outcome } from "./flight-machine.ts";
import { type ApiRequest, identityOf, QUEUE_CODES } from "./request.ts";

interface Caller {
  callerId: string;
  page: string;
  cache?: CachePolicy;
}

interface Flight {
  flightId: string;
  identity: string;
  callers: Caller[];
  /** Someone has declared its reply out of date. Those who wait still get it, but it is neither joined nor cached. */
  stale: boolean;
}

interface QueueContext extends Timed {
  flights: Flight[];
  flightCount: number;
  cache: CacheEntry[];
}

type QueueEvent =
  | ({ type: "request"; request: ApiRequest } & Caller)
  | { type: "abort"; callerId: string }
  | { type: "clearCache" }
  | Landed;

export interface Answer {
  callerId: string;
  outcome: Outcome;
}

const answer = (callerId: string, outcome: Outcome) => ({ type: "answer", params: { callerId, outcome } }) as const;

const replacing = (flights: Flight[], flight: Flight, changes: Partial<Flight>) =>
  flights.map((other) => (other === flight ? { ...flight, ...changes } : other));

/** Answers every caller exactly once: from the cache, from a request of its own or another page's, or with a code. */
export const requestQueueMachine = setup({
  types: { input: {} as Timed, context: {} as QueueContext, events: {} as QueueEvent },
  actors: { flight: flightMachine },
  actions: {
    answer: effect<Answer>(),

    admit: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, "request");
      const caller = { callerId: event.callerId, page: event.page, cache: event.cache };
      const identity = identityOf(event.request);
      const cache = freshEntries(context.cache, context.now());
      enqueue.assign({ cache });

      const cached = caller.cache && cache.find((entry) => entry.identity === identity);
      const twins = context.flights.filter((flight) => flight.identity === identity);
      const joinable = twins.find((flight) => !flight.stale);
      if (cached) {
        enqueue(answer(caller.callerId, { reply: cached.reply }));
      } else if (twins.some((flight) => flight.callers.some(({ page }) => page === caller.page))) {
        enqueue(answer(caller.callerId, { code: QUEUE_CODES.inProgress }));
      } else if (joinable) {
        enqueue.assign({ flights: replacing(context.flights, joinable, { callers: [...joinable.callers, caller] }) });
      } else {
        const flightCount = context.flightCount + 1;
        const flightId = `flight-${flightCount}`;
        const flight = { flightId, identity, callers: [caller], stale: false };
        enqueue.assign({ flightCount, flights: [...context.flights, flight] });
        enqueue.spawnChild("flight", { id: flightId, input: { flightId, request: event.request } });
      }
    }),

    withdraw: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, "abort");
      const flight = context.flights.find(({ callers }) => callers.some(({ callerId }) => callerId === event.callerId));
      if (!flight) return;
      const callers = flight.callers.filter(({ callerId }) => callerId !== event.callerId);
      if (callers.length > 0) {
        enqueue.assign({ flights: replacing(context.flights, flight, { callers, stale: true }) });
      } else {
        enqueue.assign({ flights: context.flights.filter((other) => other !== flight) });
        enqueue.stopChild(flight.flightId);
      }
      enqueue(answer(event.callerId, { code: QUEUE_CODES.cancelled }));
    }),

    deliver: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, "landed");
      const { flightId, outcome } = event;
      const flight = context.flights.find((other) => other.flightId === flightId);
      if (!flight) return;
      const policy = flight.callers.findLast((caller) => caller.cache)?.cache;
      if (policy && !flight.stale && "reply" in outcome) {
        enqueue.assign({ cache: withReply(context.cache, flight.identity, outcome.reply, policy, context.now()) });
      }
      enqueue.assign({ flights: context.flights.filter((other) => other !== flight) });
      enqueue.stopChild(flightId);
      for (const { callerId } of flight.callers) enqueue(answer(callerId, outcome));
    }),

    emptyCache: assign(({ context }) => ({
      cache: [],
      flights: context.flights.map((flight) => ({ ...flight, stale: true })),
    })),
  },
  guards: {
    anyInFlight: ({ context }) => context.flights.length > 0,
    noneInFlight: ({ context }) => context.flights.length === 0,
  },
}).createMachine({
  id: "requestQueue",
  context: ({ input }) => ({ now: input.now, flights: [], flightCount: 0, cache: [] }),
  on: { request: { actions: "admit" }, clearCache: { actions: "emptyCache" } },
  initial: "idle",
  states: {
    idle: { always: { guard: "anyInFlight", target: "busy" } },
    busy: {
      on: { abort: { actions: "withdraw" }, landed: { actions: "deliver" } },
      always: { guard: "noneInFlight", target: "idle" },
    },
  },
});
