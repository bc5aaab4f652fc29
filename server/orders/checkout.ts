import type { Language } from "#core/contract/languages.ts";
import { inRegion } from "#core/contract/regions.ts";
import { STRIPE_WEBHOOK_PATH } from "#core/contract/schemas/orders.ts";
import { found } from "#server/platform/api-error.ts";
import type { Http, StreamRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { MINUTE } from "#server/platform/time.ts";
import { HeldOrder } from "./held-order.ts";
import { sessionsOf } from "./orders.ts";
import { stripeClient } from "./stripe-client.ts";
import { applyEvent } from "./stripe-events.ts";
import { type OrderRow, tables } from "./tables.ts";
import { limitBody } from "#server/platform/http/body.ts";

const WEBHOOK_BYTES = 2 ** 20;
/** A session with less than this left is not worth sending the buyer to. */
const TIME_TO_PAY = 10 * MINUTE;

/** Paying through Stripe Checkout. Stripe is never called within a transaction, which would hold up the database. */
export function createCheckout({ db, transact, config }: Platform) {
  const stripe = config.sale.stripe && stripeClient(config.sale.stripe);
  const openSessionsOf = async (orderId: string) =>
    (await sessionsOf(db, orderId)).filter(({ state }) => state === "open");

  /** In the order's region, and at the brand's host where the buyer is signed in. No host but a listed one is taken. */
  function pageOf({ orderNo }: OrderRow, http: Http): string {
    const page = new URL(`/vip?order=${orderNo}`, found(config.sale.stripe).publicUrl);
    const { hostname } = new URL(http.req.url);
    if (config.brands.some(({ hosts }) => hosts.includes(hostname))) page.hostname = hostname;
    return inRegion(page.href, config.regionKey);
  }

  /** Returns the address of Stripe's page. The same one while it lasts, so that two tabs cannot both be paid. */
  async function begin(order: OrderRow, by: string, language: Language, http: Http): Promise<string> {
    await transact(async (tx) => (await HeldOrder.take(tx, order.id)).require("chooseMethod"));
    const lasting = (await openSessionsOf(order.id)).find(
      ({ expiresAt }) => Date.parse(expiresAt) > Date.now() + TIME_TO_PAY,
    );
    const session = lasting ?? (await found(stripe).openSession(order, language, pageOf(order, http)));
    await transact(async (tx) => {
      await (await HeldOrder.take(tx, order.id)).chooseMethod("stripe", { by });
      if (!lasting) await tables(tx.db).insertInto("stripeSessions").values(session).execute();
    });
    return session.url;
  }

  /** Closes the pages at which an order could still be paid. Should that fail, a payment there is still accounted for. */
  async function close(orderId: string): Promise<void> {
    for (const { id } of await openSessionsOf(orderId)) {
      if (!(await stripe?.closeSession(id))) continue;
      const stillOpen = tables(db).updateTable("stripeSessions").where("id", "=", id).where("state", "=", "open");
      await stillOpen.set({ state: "closed" }).execute();
    }
  }

  const webhook: StreamRoute = {
    methods: ["POST"],
    path: STRIPE_WEBHOOK_PATH,
    async handle(http) {
      const client = found(stripe);
      await limitBody(http, WEBHOOK_BYTES);
      const event = await client.verify(await http.req.text(), http.req.header("Stripe-Signature") ?? "");
      const paidId = await transact((tx) => applyEvent(tx, event));
      if (paidId) await close(paidId);
      return http.json({ received: true });
    },
  };

  return { begin, close, webhook };
}
