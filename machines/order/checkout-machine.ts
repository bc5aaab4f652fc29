import { assign, setup } from "xstate";
import type { Method, Order, OrderRequest } from "#core/contract/schemas/orders.ts";
import { type Failure, withFailure } from "#machines/failure.ts";
import { effect, port } from "#machines/port.ts";

/** How long to wait for the webhook before offering the ways to pay again. */
export const CONFIRM_MS = 60_000;

interface Input {
  /** Null for one that is yet to be placed. */
  order: Order | null;
  /** The browser has come back from Stripe's page, which proves nothing. */
  isBack: boolean;
}

interface Context extends Input {
  failure: Failure | null;
}

type Event =
  | { type: "place"; request: OrderRequest }
  | { type: "pay"; method: Method }
  | { type: "cancel" }
  | { type: "learn"; order: Order }
  /** The browser has brought this page back from its history. */
  | { type: "resume" };

/** Replies and live updates may overtake one another, and a history only grows. */
const newer = (known: Order | null, heard: Order) =>
  known && known.history.length > heard.history.length ? known : heard;
const isUnpaid = (order: Order | null) => order?.status === "created" || order?.status === "awaitingPayment";

/** The buyer's way from a plan to a paid order. Whether it is paid is the server's word alone. */
export const checkoutMachine = setup({
  types: { context: {} as Context, input: {} as Input, events: {} as Event },
  actors: {
    place: port<Order, OrderRequest>(),
    pay: port<{ order: Order; checkoutUrl: string | null }, { orderNo: string; method: Method }>(),
    cancel: port<Order, { orderNo: string }>(),
  },
  actions: { leaveFor: effect<{ url: string }>(), refetch: effect() },
  guards: {
    isUnplaced: ({ context }) => context.order === null,
    isSettled: ({ context }) => !isUnpaid(context.order),
    isProcessing: ({ context }) => context.order!.isProcessing,
    awaitsStripe: ({ context: { isBack, order } }) => isBack && order!.history.at(-1)?.kind === "stripeChosen",
  },
}).createMachine({
  id: "checkout",
  context: ({ input }) => ({ ...input, failure: null }),
  initial: "sorting",
  on: { learn: { actions: assign({ order: ({ context, event }) => newer(context.order, event.order) }) } },
  states: {
    sorting: {
      always: [
        { guard: "isUnplaced", target: "reviewing" },
        { guard: "isSettled", target: "settled" },
        { guard: "isProcessing", target: "processing" },
        { guard: "awaitsStripe", target: "confirming" },
        { target: "unpaid" },
      ],
    },
    reviewing: { on: { place: "placing" } },
    placing: {
      entry: assign({ failure: null }),
      invoke: {
        src: "place",
        input: ({ event }) => (event as Extract<Event, { type: "place" }>).request,
        onDone: { target: "sorting", actions: [assign({ order: ({ event }) => event.output }), "refetch"] },
        // So that a price which has changed is shown before the next try.
        onError: { target: "reviewing", actions: [assign(withFailure), "refetch"] },
      },
    },
    unpaid: {
      always: [
        { guard: "isSettled", target: "settled" },
        { guard: "isProcessing", target: "processing" },
      ],
      on: { pay: "choosing", cancel: "cancelling" },
    },
    choosing: {
      entry: assign({ failure: null, isBack: false }),
      invoke: {
        src: "pay",
        input: ({ context, event }) => ({
          orderNo: context.order!.orderNo,
          method: (event as Extract<Event, { type: "pay" }>).method,
        }),
        onDone: [
          {
            guard: ({ event }) => event.output.checkoutUrl !== null,
            target: "leaving",
            actions: { type: "leaveFor", params: ({ event }) => ({ url: event.output.checkoutUrl! }) },
          },
          {
            target: "sorting",
            actions: [assign({ order: ({ context, event }) => newer(context.order, event.output.order) }), "refetch"],
          },
        ],
        onError: { target: "sorting", actions: [assign(withFailure), "refetch"] },
      },
    },
    leaving: { on: { resume: { target: "sorting", actions: "refetch" } } },
    confirming: {
      always: { guard: ({ context }) => context.order!.history.at(-1)?.kind !== "stripeChosen", target: "sorting" },
      after: { [CONFIRM_MS]: "unpaid" },
    },
    processing: {
      always: { guard: ({ context: { order } }) => !order!.isProcessing || !isUnpaid(order), target: "sorting" },
    },
    cancelling: {
      entry: assign({ failure: null }),
      invoke: {
        src: "cancel",
        input: ({ context }) => ({ orderNo: context.order!.orderNo }),
        onDone: {
          target: "sorting",
          actions: [assign({ order: ({ context, event }) => newer(context.order, event.output) }), "refetch"],
        },
        onError: { target: "sorting", actions: [assign(withFailure), "refetch"] },
      },
    },
    // Not final: a late payment or a refund still changes what it shows.
    settled: {},
  },
});
