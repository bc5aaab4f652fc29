import type { Method, Order, OrderStatus, OrderStep, Plan } from "#core/contract/schemas/orders.ts";
import type { Db, Json } from "#server/platform/database/db.ts";

/** What was ordered, by whom and for how much. It never changes. */
export type Purchase = Pick<
  Order,
  | "spaceKind"
  | "spaceName"
  | "buyerName"
  | "buyerEmail"
  | "billTo"
  | "planId"
  | "planName"
  | "quotaBytes"
  | "memberLimit"
  | "months"
  | "currency"
  | "amount"
>;

export interface OrderRow {
  id: string;
  orderNo: string;
  status: OrderStatus;
  spaceId: string;
  buyerId: string;
  purchase: Json<Purchase>;
  searchKey: string;
  seller: string;
  method: Method | null;
  history: Json<OrderStep[]>;
  createdAt: string;
  payBy: string;
  paidAt: string | null;
}

/**
 * A Checkout session. Money has arrived in the last four states: `counted` paid the order, `spare` would have but came
 * second, `unfit` could not, and `returned` is one of those two after its refund.
 */
export type SessionState = "open" | "processing" | "closed" | "failed" | "counted" | "spare" | "unfit" | "returned";

export interface SessionRow {
  id: string;
  orderId: string;
  url: string;
  state: SessionState;
  /** Its PaymentIntent. */
  paymentId: string | null;
  isTest: 0 | 1;
  expiresAt: string;
}

type Tables = {
  saleTexts: { id: 1; seller: string; transferInstructions: string };
  plans: { id: string; revision: number; draft: Json<Omit<Plan, "id" | "revision">>; createdAt: string };
  orders: OrderRow;
  stripeSessions: SessionRow;
  /** The most that Stripe has said was refunded, in its units. It may be known before the payment is. */
  stripeRefunds: { paymentId: string; amount: number; isWhole: 0 | 1 };
};

export const tables = (db: Db) => db.withTables<Tables>();
