import type { Stripe } from "stripe";
import type { OrderStep } from "#core/contract/schemas/orders.ts";
import { fromJson, type Tx } from "#server/platform/database/db.ts";
import { holdSpace } from "#server/spaces/public.ts";
import { HeldOrder } from "./held-order.ts";
import { sessionsOf } from "./orders.ts";
import { stripeAmountOf } from "./stripe-amounts.ts";
import { type SessionRow, type SessionState, tables } from "./tables.ts";

/** A session only ever moves up, which makes a repeated or an overtaken event harmless. */
const RANKS: Record<SessionState, number> = {
  open: 0,
  closed: 1,
  processing: 2,
  failed: 3,
  counted: 4,
  spare: 4,
  unfit: 4,
  returned: 4,
};

const idOf = (payment: string | { id: string } | null) => (typeof payment === "string" ? payment : payment?.id);
const selectSessions = ({ db }: Tx) => tables(db).selectFrom("stripeSessions").selectAll();

async function updateSession({ db }: Tx, id: string, changes: Partial<SessionRow>): Promise<void> {
  await tables(db).updateTable("stripeSessions").set(changes).where("id", "=", id).execute();
}

/** Null for a session that is not ours, or that has already come as far as `state`. */
async function advance(tx: Tx, id: string, state: SessionState): Promise<HeldOrder | null> {
  const read = () => selectSessions(tx).where("id", "=", id).executeTakeFirst();
  const known = await read();
  if (!known) return null;
  const order = await HeldOrder.take(tx, known.orderId);
  if (RANKS[(await read())!.state] >= RANKS[state]) return null;
  await updateSession(tx, id, { state });
  return order;
}

/** A payment's event and its refund's both begin here, so that on two servers neither misses the other. */
function holdRefund({ db }: Tx, paymentId: string) {
  return tables(db)
    .insertInto("stripeRefunds")
    .values({ paymentId, amount: 0, isWhole: 0 })
    .onConflict((conflict) => conflict.column("paymentId").doUpdateSet({ paymentId }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Why the money cannot pay the order, if it cannot. */
async function faultOf(tx: Tx, order: HeldOrder, paid: Stripe.Checkout.Session): Promise<OrderStep["kind"] | null> {
  const price = fromJson(order.row.purchase);
  const isRight = paid.currency?.toUpperCase() === price.currency && paid.amount_total === stripeAmountOf(price);
  if (!isRight) return "wrongAmount";
  if (!(await order.allows("pay"))) return "paidTwice";
  return (await holdSpace(tx, order.row.spaceId)) ? null : "spaceGone";
}

/** Of two payments for one order, either may be the one that is sent back. False where there is no other. */
export async function countSpare(tx: Tx, order: HeldOrder): Promise<boolean> {
  const spare = (await sessionsOf(tx.db, order.row.id)).find(({ state }) => state === "spare");
  if (spare) await updateSession(tx, spare.id, { state: "counted" });
  return spare !== undefined;
}

async function applyRefund(tx: Tx, order: HeldOrder, paymentId: string, isWhole: boolean): Promise<void> {
  const sessions = await sessionsOf(tx.db, order.row.id);
  const session = sessions.find((each) => each.paymentId === paymentId)!;
  const cause = { reference: paymentId };
  if (!isWhole) return session.state === "counted" ? order.note("partlyRefunded", cause) : undefined;
  if (session.state === "counted" && !(await countSpare(tx, order))) return order.refund(cause);
  await updateSession(tx, session.id, { state: "returned" });
  await order.note("strayReturned", cause);
}

async function onPaid(tx: Tx, session: Stripe.Checkout.Session): Promise<string | null> {
  const paymentId = idOf(session.payment_intent) ?? session.id;
  const refund = await holdRefund(tx, paymentId);
  const order = await advance(tx, session.id, "counted");
  if (!order) return null;
  const fault = await faultOf(tx, order, session);
  const state = fault === null ? "counted" : fault === "paidTwice" ? "spare" : "unfit";
  await updateSession(tx, session.id, { state, paymentId });
  if (fault) await order.note(fault, { reference: paymentId });
  else await order.pay("stripe", { reference: paymentId });
  if (refund.amount > 0) await applyRefund(tx, order, paymentId, refund.isWhole === 1);
  return fault ? null : order.row.id;
}

async function onRefunded(tx: Tx, charge: Stripe.Charge): Promise<void> {
  const paymentId = idOf(charge.payment_intent);
  // Each event gives the total so far.
  if (!paymentId || charge.amount_refunded <= (await holdRefund(tx, paymentId)).amount) return;
  await tables(tx.db)
    .updateTable("stripeRefunds")
    .set({ amount: charge.amount_refunded, isWhole: charge.refunded ? 1 : 0 })
    .where("paymentId", "=", paymentId)
    .execute();
  const session = await selectSessions(tx).where("paymentId", "=", paymentId).executeTakeFirst();
  if (session) await applyRefund(tx, await HeldOrder.take(tx, session.orderId), paymentId, charge.refunded);
}

/** Takes a verified event. Returns the id of the order that it has paid, if any. */
export async function applyEvent(tx: Tx, event: Stripe.Event): Promise<string | null> {
  switch (event.type) {
    case "checkout.session.completed":
    case "checkout.session.async_payment_succeeded": {
      const session = event.data.object;
      if (session.payment_status === "paid") return onPaid(tx, session);
      if (session.payment_status === "unpaid") await (await advance(tx, session.id, "processing"))?.note("processing");
      break;
    }
    case "checkout.session.async_payment_failed":
      await (await advance(tx, event.data.object.id, "failed"))?.note("paymentFailed");
      break;
    case "checkout.session.expired":
      await advance(tx, event.data.object.id, "closed");
      break;
    case "charge.refunded":
      await onRefunded(tx, event.data.object);
      break;
    default:
  }
  return null;
}
