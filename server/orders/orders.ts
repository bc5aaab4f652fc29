import { statusAfter } from "#core/contract/order-lifecycle.ts";
import type { Order } from "#core/contract/schemas/orders.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import type { Shop } from "./shop.ts";
import { minorUnitsOf } from "./stripe-amounts.ts";
import { type OrderRow, tables } from "./tables.ts";

export const UNPAID = ["created", "awaitingPayment"] as const;
export const STRAY = ["spare", "unfit"] as const;

/** The newest first. */
export const selectOrders = (db: Db) => tables(db).selectFrom("orders").selectAll().orderBy("createdAt", "desc");

/** Banks drop the dash of a reference, or add spaces. */
export function findOrder(db: Db, typed: string): Promise<OrderRow | undefined> {
  const digits = typed.replaceAll(/[\s-]/g, "");
  return selectOrders(db)
    .where("orderNo", "=", `${digits.slice(0, 6)}-${digits.slice(6)}`)
    .executeTakeFirst();
}

/** Each with what has been refunded of its payment. */
export const sessionsOf = (db: Db, orderId: string) =>
  tables(db)
    .selectFrom("stripeSessions")
    .leftJoin("stripeRefunds", "stripeRefunds.paymentId", "stripeSessions.paymentId")
    .selectAll("stripeSessions")
    .select("amount as refunded")
    .where("orderId", "=", orderId)
    .orderBy("expiresAt")
    .execute();

export async function orderOf(db: Db, shop: Shop, row: OrderRow): Promise<Order> {
  const { id, orderNo, status, spaceId, seller, method, createdAt, payBy, paidAt } = row;
  const [purchase, sessions] = [fromJson(row.purchase), await sessionsOf(db, id)];
  const counted = sessions.find(({ state }) => state === "counted");
  const isProcessing = sessions.some(({ state }) => state === "processing");
  const awaitsTransfer = status === "awaitingPayment" && method === "transfer";
  return {
    id,
    orderNo,
    status,
    spaceId,
    ...purchase,
    seller,
    method,
    methods: statusAfter({ status, isProcessing }, "chooseMethod") ? shop.methodsFor(purchase) : [],
    transferInstructions: (awaitsTransfer && shop.transferInstructions) || null,
    refundedAmount: status === "refunded" ? purchase.amount : minorUnitsOf(counted?.refunded ?? 0, purchase.currency),
    isProcessing,
    hasStrayPayment: sessions.some(({ state }) => STRAY.some((stray) => stray === state)),
    isTest: counted?.isTest === 1,
    history: fromJson(row.history),
    createdAt,
    payBy,
    paidAt,
  };
}
