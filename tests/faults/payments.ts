import assert from "node:assert/strict";
import { ERRORS } from "#core/contract/errors.ts";
import { sessionEvent, signatureOf } from "#tests/server/support/fake-stripe.ts";
import { PLAN, requestFor } from "#tests/server/support/shop.ts";
import type { StartWorkload } from "./workload.ts";

interface Purchase {
  orderNo?: string;
  isChosen?: boolean;
  /** Stripe sends an event again until it is answered. */
  event?: string;
  isTried?: boolean;
  isPaid?: boolean;
}

/** Buys one month after another, for a group of its own. */
export const startPayments =
  (method: "transfer" | "stripe"): StartWorkload =>
  async ({ client, plan, stripe }) => {
    const { id: spaceId } = await client.call("createGroup", { body: { name: "Office" } });
    const purchases: Purchase[] = [];
    const orderOf = ({ orderNo }: Purchase) => client.call("getOrder", { query: { orderNo } });

    async function pay({ orderNo, event }: Purchase, isRetry: boolean): Promise<void> {
      if (method === "transfer") {
        // A confirmation whose answer was cut off may have counted, and a second one is then refused.
        await client.call("confirmTransfer", { body: { orderNo } }).catch((error: Error) => {
          if (!(isRetry && error.message.includes(ERRORS.orderMovedOn.code))) throw error;
        });
        return;
      }
      const reply = await client.fetch("/v1/sale/stripe-webhook", {
        method: "POST",
        headers: { "Stripe-Signature": signatureOf(event) },
        body: event,
      });
      const text = await reply.text();
      if (reply.status !== 200) throw new Error(`webhook: ${reply.status} ${text}`);
    }

    return {
      async advance(step) {
        if (purchases.length === 0 || purchases.at(-1).isPaid) purchases.push({});
        const purchase = purchases.at(-1);
        const body = { ...requestFor(client, plan), spaceId };
        const orderNo = (purchase.orderNo ??= (
          await step("order", () => client.call("createOrder", { body }))
        ).orderNo);
        if (!purchase.isChosen) {
          const { checkoutUrl } = await step("choose", () => client.call("payOrder", { body: { orderNo, method } }));
          const session = stripe.sessions.find(({ url }) => url === checkoutUrl);
          Object.assign(purchase, { isChosen: true, event: session && sessionEvent("completed", session) });
        }
        const isRetry = purchase.isTried === true;
        purchase.isTried = true;
        await step("pay", () => pay(purchase, isRetry));
        purchase.isPaid = true;
      },

      async check() {
        const paid: string[] = [];
        for (const purchase of purchases.filter(({ orderNo }) => orderNo)) {
          const { id, orderNo, status, amount, history } = await orderOf(purchase);
          const unpaid = purchase.isChosen ? ["awaitingPayment", "paid"] : ["created", "awaitingPayment"];
          assert((purchase.isPaid ? ["paid"] : unpaid).includes(status), `Order ${orderNo} is ${status}`);
          assert.equal(amount, PLAN.prices[0].amount);
          assert.equal(history.filter(({ kind }) => kind === "paid").length, status === "paid" ? 1 : 0);
          if (status === "paid") paid.push(id);
        }
        const { term, upcoming } = await client.call("getVipInfo", { query: { spaceId } });
        const terms = (term ? [term, ...upcoming] : []).map(({ orderId }) => orderId);
        assert.deepEqual(terms, paid, "The terms are not those of the paid orders");
      },
    };
  };
