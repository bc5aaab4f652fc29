import { z } from "zod";
import { CURRENCIES } from "#core/contract/money.ts";
import { id, timestamp } from "./common.ts";

export const ORDER_LIMITS = {
  daysToPay: 14,
  unpaidPerSpace: 10,
  plans: 50,
  months: 120,
  members: 100_000,
  amount: 10 ** 12,
  planNameLength: 60,
  textLength: 2000,
} as const;

export const STRIPE_WEBHOOK_PATH = "/v1/sale/stripe-webhook";

const longText = z.string().trim().max(ORDER_LIMITS.textLength);

/** In whole minor units. */
export const price = z.strictObject({
  currency: z.enum(CURRENCIES),
  amount: z.int().min(1).max(ORDER_LIMITS.amount),
});

/** Null is no limit. */
const limits = z.object({
  quotaBytes: z.int().min(0).nullable(),
  memberLimit: z.int().min(1).max(ORDER_LIMITS.members).nullable(),
});
export type Limits = z.infer<typeof limits>;

/** What holds for a space now, for the administrator's lists. */
export const allowance = z.object({
  /** The quota that uploads are checked against, whatever sets it. */
  allowedBytes: z.int().nullable(),
  planName: z.string().nullable(),
});
export type Allowance = z.infer<typeof allowance>;

export const planDraft = z.strictObject({
  name: z.string().trim().min(1).max(ORDER_LIMITS.planNameLength),
  description: longText.default(""),
  ...limits.shape,
  months: z.int().min(1).max(ORDER_LIMITS.months),
  prices: z
    .array(price)
    .min(1)
    .refine((prices) => new Set(prices.map(({ currency }) => currency)).size === prices.length),
  onSale: z.boolean().default(true),
});

/** `revision` rises with each change. */
export const plan = z.object({ id, revision: z.int(), ...planDraft.shape });
export type Plan = z.infer<typeof plan>;

export const method = z.enum(["transfer", "stripe"]);
export type Method = z.infer<typeof method>;

/** A plan on sale, with the ways in which each of its prices can be paid. */
export const offer = plan
  .omit({ onSale: true })
  .extend({ prices: z.array(price.extend({ methods: z.array(method) })) });
export type Offer = z.infer<typeof offer>;

/** A stretch of time that an order has paid for. */
const term = limits.extend({
  orderId: id,
  planId: id,
  planName: z.string(),
  startsAt: timestamp,
  endsAt: timestamp,
});
export type Term = z.infer<typeof term>;

export const vipInfo = z.object({
  spaceId: id,
  status: z.enum(["free", "active", "expired"]),
  /** The running term or, once expired, the last. */
  term: term.nullable(),
  /** Those that wait their turn. */
  upcoming: z.array(term),
  /** When the last of them ends, or ended. */
  expiresAt: timestamp.nullable(),
  /** What the space has without a plan. */
  free: limits,
});
export type VipInfo = z.infer<typeof vipInfo>;

export const spaceInfo = limits.extend({
  spaceId: id,
  usedBytes: z.int(),
  reservedBytes: z.int(),
  freeBytes: z.int().nullable(),
  memberCount: z.int(),
  /** The hours outside which uploads are refused. */
  uploadWindow: z.object({ from: z.string(), to: z.string(), timeZone: z.string(), phone: z.string() }).nullable(),
});
export type SpaceInfo = z.infer<typeof spaceInfo>;

export const saleSettingsDraft = z.strictObject({
  /** A null quota leaves it to `DEFAULT_QUOTA_MB`. */
  free: z.strictObject(limits.shape),
  seller: longText,
  /** Empty turns bank transfers off. */
  transferInstructions: longText,
});

export const saleSettings = z.object({
  ...saleSettingsDraft.shape,
  defaultQuotaBytes: z.int().nullable(),
  /** Null until Stripe's keys are set. */
  stripeWebhookUrl: z.string().nullable(),
});
export type SaleSettings = z.infer<typeof saleSettings>;

export const orderStatus = z.enum(["created", "awaitingPayment", "paid", "cancelled", "expired", "refunded"]);
export type OrderStatus = z.infer<typeof orderStatus>;

const orderStep = z.object({
  kind: z.enum([
    "created",
    "transferChosen",
    "stripeChosen",
    "processing",
    "paymentFailed",
    "paid",
    "cancelled",
    "expired",
    "partlyRefunded",
    "refunded",
    "wrongAmount",
    "paidTwice",
    "spaceGone",
    "strayReturned",
  ]),
  at: timestamp,
  /** Who did it, where that was a person. */
  by: z.string().optional(),
  /** Stripe's id of the payment, or the administrator's note. */
  reference: z.string().optional(),
});
export type OrderStep = z.infer<typeof orderStep>;

/** Everything that it says of the plan, the space and the people is a copy, which later changes do not touch. */
export const order = z.object({
  id,
  orderNo: z.string(),
  status: orderStatus,
  spaceId: id,
  spaceKind: z.enum(["personal", "group"]),
  spaceName: z.string(),
  buyerName: z.string(),
  buyerEmail: z.string(),
  billTo: z.string(),
  seller: z.string(),
  planId: id,
  planName: z.string(),
  ...limits.shape,
  months: z.int(),
  ...price.shape,
  refundedAmount: z.int(),
  /** The one chosen last or, once paid, the one that paid. */
  method: method.nullable(),
  /** Those that it can be paid by now. */
  methods: z.array(method),
  /** While it awaits a bank transfer. */
  transferInstructions: z.string().nullable(),
  /** A payment is on its way. */
  isProcessing: z.boolean(),
  /** Stripe took money that this order did not count, and that has not been returned. */
  hasStrayPayment: z.boolean(),
  /** Paid in Stripe's test mode, so no money moved. */
  isTest: z.boolean(),
  history: z.array(orderStep),
  createdAt: timestamp,
  payBy: timestamp,
  paidAt: timestamp.nullable(),
});
export type Order = z.infer<typeof order>;

/** `revision` and `amount` are what the buyer was shown. They are checked, and never used. */
export const orderRequest = z.strictObject({
  spaceId: id,
  planId: id,
  revision: z.int(),
  ...price.shape,
  billTo: longText.default(""),
});
export type OrderRequest = z.input<typeof orderRequest>;
