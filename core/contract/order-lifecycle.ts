import { setup, transition } from "xstate";
import type { OrderStatus } from "./schemas/orders.ts";

interface Context {
  /** The buyer has paid by a way that takes a while, and Stripe has yet to say whether the money came. */
  isProcessing: boolean;
}

export type OrderEvent = { type: "chooseMethod" | "pay" | "cancel" | "expire" | "refund" };

/** An order's life. The server changes a status by this chart alone. */
export const orderMachine = setup({
  types: { context: {} as Context, input: {} as Context, events: {} as OrderEvent },
  guards: { isIdle: ({ context }) => !context.isProcessing },
}).createMachine({
  id: "order",
  context: ({ input }) => input,
  initial: "created",
  states: {
    created: { on: { chooseMethod: "awaitingPayment", cancel: "cancelled", expire: "expired" } },
    awaitingPayment: {
      on: {
        chooseMethod: { guard: "isIdle", target: "awaitingPayment" },
        pay: "paid",
        cancel: { guard: "isIdle", target: "cancelled" },
        expire: { guard: "isIdle", target: "expired" },
      },
    },
    paid: { on: { refund: "refunded" } },
    // Money that was already on its way still buys what it was sent for.
    cancelled: { on: { pay: "paid" } },
    expired: { on: { pay: "paid" } },
    refunded: { type: "final" },
  },
});

/** Null where the chart does not allow it. */
export function statusAfter(
  { status, isProcessing }: Context & { status: OrderStatus },
  type: OrderEvent["type"],
): OrderStatus | null {
  const before = orderMachine.resolveState({ value: status, context: { isProcessing } });
  return before.can({ type }) ? transition(orderMachine, before, { type })[0].value : null;
}
