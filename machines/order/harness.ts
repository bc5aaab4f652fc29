import { ERRORS } from "#core/contract/errors.ts";
import { orderMachine } from "#core/contract/order-lifecycle.ts";
import type { Order, OrderStatus, OrderStep } from "#core/contract/schemas/orders.ts";
import type { Harness } from "#machines/harness.ts";
import { checkoutMachine } from "./checkout-machine.ts";

const at = "2026-03-02T09:00:00.000Z";
const request = { spaceId: "space-1", planId: "plan-1", revision: 1, currency: "USD", amount: 12_000 };

export const sampleOrder = (status: OrderStatus, ...steps: OrderStep["kind"][]): Order => ({
  id: "order-1",
  orderNo: "260302-48203957",
  status,
  spaceId: "space-1",
  spaceKind: "group",
  spaceName: "Office",
  buyerName: "Buyer",
  buyerEmail: "buyer@example.com",
  billTo: "",
  seller: "",
  planId: "plan-1",
  planName: "Team",
  quotaBytes: 2 ** 36,
  memberLimit: 10,
  months: 12,
  currency: "USD",
  amount: 12_000,
  refundedAmount: 0,
  method: null,
  methods: ["stripe", "transfer"],
  transferInstructions: null,
  isProcessing: steps.at(-1) === "processing",
  hasStrayPayment: false,
  isTest: false,
  history: ["created" as const, ...steps].map((kind) => ({ kind, at })),
  createdAt: at,
  payBy: "2026-03-16T09:00:00.000Z",
  paidAt: status === "paid" ? at : null,
});

export const ORDER_HARNESSES: Harness[] = [
  { machine: orderMachine, input: { isProcessing: false } },
  {
    machine: checkoutMachine,
    input: { order: null, isBack: false },
    events: [
      { type: "place", request },
      { type: "pay", method: "transfer" },
      { type: "pay", method: "stripe" },
      { type: "learn", order: sampleOrder("awaitingPayment", "stripeChosen", "processing") },
      { type: "learn", order: sampleOrder("paid", "stripeChosen", "processing", "paid") },
    ],
    ports: {
      place: {
        output: sampleOrder("created"),
        errors: { priceChanged: { ...ERRORS.priceChanged, message: "The price has changed." } },
      },
      pay: {
        output: { order: sampleOrder("awaitingPayment", "transferChosen"), checkoutUrl: null },
        otherOutputs: {
          stripe: { order: sampleOrder("awaitingPayment", "stripeChosen"), checkoutUrl: "https://checkout.example/1" },
        },
      },
      cancel: { output: sampleOrder("cancelled", "transferChosen", "cancelled") },
    },
  },
];
