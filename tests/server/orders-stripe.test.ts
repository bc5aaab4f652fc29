import { rmSync } from "node:fs";
import { sql } from "kysely";
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { readConfig } from "#server/platform/config.ts";
import { brandsFile } from "./support/brands.ts";
import type { Client } from "./support/client.ts";
import { fakeStripe, refundEvent, sessionEvent, signatureOf } from "./support/fake-stripe.ts";
import { captureLog } from "./support/log.ts";
import { temporaryFolder } from "./support/server-process.ts";
import { addPlan, outcome, requestFor, SETTINGS } from "./support/shop.ts";
import { TestServer } from "./support/test-server.ts";

const PUBLIC_URL = "https://survey.example.test";
let server: TestServer;
let stripe: Awaited<ReturnType<typeof fakeStripe>>;
let buyer: Client;
beforeAll(async () => {
  stripe = await fakeStripe();
  server = await TestServer.start({ environment: { ...stripe.environment, PUBLIC_URL } });
  await server.admin.call("setSaleSettings", { body: SETTINGS });
  buyer = await server.addUser("buyer");
});
afterAll(() => server.remove().finally(stripe.close));
afterEach(() => void vi.restoreAllMocks());

async function send(...events: string[]): Promise<void> {
  for (const event of events) expect(await stripe.deliver(buyer.url, event)).toBe(200);
}

/** An order for a new group. */
async function place(price = { currency: "USD", amount: 1999 }) {
  const spaceId = (buyer.spaceId = (await buyer.call("createGroup", { body: { name: "Office" } })).id);
  const plan = await addPlan(server.admin, { prices: [price] });
  const { orderNo, methods } = await buyer.call("createOrder", { body: requestFor(buyer, plan) });
  const read = () => buyer.call("getOrder", { query: { orderNo } });
  return {
    orderNo,
    spaceId,
    methods,
    read,
    open: async () => {
      const { checkoutUrl } = await buyer.call("payOrder", { body: { orderNo, method: "stripe" } });
      return stripe.sessions.find(({ url }) => url === checkoutUrl);
    },
    /** Its status, and how many terms its space has now or to come. */
    standing: async () => {
      const { status, upcoming } = await buyer.call("getVipInfo", { query: { spaceId } });
      return [(await read()).status, status === "active" ? 1 + upcoming.length : 0];
    },
  };
}

const permutations = <T>(items: T[]): T[][] =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

it("needs both keys and the server's own address, and sends the key nowhere in the clear", () => {
  const { environment } = stripe;
  expect(() => readConfig(environment)).toThrow(/PUBLIC_URL: required/);
  expect(() => readConfig({ ...environment, PUBLIC_URL, STRIPE_WEBHOOK_SECRET: "" })).toThrow(/STRIPE_WEBHOOK_SECRET/);
  expect(() => readConfig({ STRIPE_API_URL: "http://stripe.example.test" })).toThrow(/STRIPE_API_URL/);
});

it("opens one session at its own price and addresses, and is paid by a signed, recent webhook alone", async () => {
  const { orderNo, open, standing, read } = await place();
  const foreign = { orderNo, method: "stripe", successUrl: "https://other.example.test" };
  expect(await outcome(buyer.attempt("payOrder", { body: foreign }))).toBe("invalidRequest");
  const session = await open();
  expect(await open()).toBe(session);
  expect(session.asked).toMatchObject({
    mode: "payment",
    "line_items[0][price_data][unit_amount]": "1999",
    "line_items[0][price_data][currency]": "usd",
    "line_items[0][price_data][product_data][name]": "Team, 1 month",
    success_url: `${PUBLIC_URL}/vip?order=${orderNo}&from=stripe`,
    cancel_url: `${PUBLIC_URL}/vip?order=${orderNo}`,
  });

  const paid = sessionEvent("completed", session);
  const wrong = [
    "",
    signatureOf(paid, { secret: "whsec_other" }),
    signatureOf(paid, { ageSeconds: 301 }),
    signatureOf(`${paid} `),
  ];
  for (const signature of wrong) expect(await stripe.deliver(buyer.url, paid, signature)).toBe(400);
  expect(await outcome(server.admin.attempt("confirmTransfer", { body: { orderNo } }))).toBe("notATransfer");
  await send(
    sessionEvent(
      "completed",
      { ...session, id: "cs_of_another_shop", paymentId: "pi_other" },
      { client_reference_id: orderNo },
    ),
  );
  expect(await standing()).toEqual(["awaitingPayment", 0]);

  await Promise.all([paid, paid, sessionEvent("async_payment_succeeded", session)].map((event) => send(event)));
  expect(await standing()).toEqual(["paid", 1]);
  const { history, isTest } = await read();
  expect([history.map(({ kind }) => kind), isTest]).toEqual([["created", "stripeChosen", "paid"], true]);
  expect(await outcome(server.admin.attempt("refundTransfer", { body: { orderNo } }))).toBe("notATransfer");
});

it.each([
  [["unpaid", "succeeded", "expired"], ["paid", 1], 0],
  [["paid", "part", "whole"], ["refunded", 0], 1999],
  [["paid", "part", "more"], ["paid", 1], 700],
  [["unpaid", "failed"], ["awaitingPayment", 0], 0],
])("ends the same for %j in any order, each sent twice", async (names, expected, refundedAmount) => {
  for (const order of permutations(names)) {
    const { open, standing, read } = await place();
    const session = await open();
    const events = {
      paid: sessionEvent("completed", session),
      unpaid: sessionEvent("completed", session, { payment_status: "unpaid" }),
      succeeded: sessionEvent("async_payment_succeeded", session),
      failed: sessionEvent("async_payment_failed", session),
      expired: sessionEvent("expired", session),
      part: refundEvent(session, 500),
      more: refundEvent(session, 700),
      whole: refundEvent(session),
    };
    await send(...[...order, ...order].map((name) => events[name]));
    expect(await standing(), order.join()).toEqual(expected);
    expect(await read(), order.join()).toMatchObject({ refundedAmount, isProcessing: false, hasStrayPayment: false });
  }
});

it("holds an order while a delayed payment is on its way, and lets it go when that fails", async () => {
  const { orderNo, open, standing } = await place();
  const session = await open();
  await send(sessionEvent("completed", session, { payment_status: "unpaid" }));
  await sql`update orders set "payBy" = '2000-01-01T00:00:00.000Z' where "orderNo" = ${orderNo}`.execute(
    server.running.platform.db,
  );
  expect(await outcome(buyer.attempt("cancelOrder", { body: { orderNo } }))).toBe("paymentProcessing");
  expect(await outcome(buyer.attempt("payOrder", { body: { orderNo, method: "stripe" } }))).toBe("paymentProcessing");
  expect(await standing()).toEqual(["awaitingPayment", 0]);
  await send(sessionEvent("async_payment_failed", session));
  expect(await standing()).toEqual(["expired", 0]);
});

it("closes Stripe's page on cancelling, and counts a payment that got through first", async () => {
  const { orderNo, open, standing } = await place();
  const session = await open();
  await buyer.call("cancelOrder", { body: { orderNo } });
  expect([session.isExpired, await standing()]).toEqual([true, ["cancelled", 0]]);
  await send(sessionEvent("completed", session));
  expect(await standing()).toEqual(["paid", 1]);
});

it.each([{ amount_total: 1998 }, { currency: "jpy" }])(
  "does not count %j, and asks for it to be returned",
  async (changes) => {
    const { orderNo, open, standing } = await place();
    const session = await open();
    const toDo = async () =>
      (await server.admin.call("listManagedOrders", { query: { search: orderNo, show: "toDo" } })).total;
    await send(sessionEvent("completed", session, changes));
    expect([await standing(), await toDo()]).toEqual([["awaitingPayment", 0], 1]);
    await send(refundEvent(session));
    expect([await standing(), await toDo()]).toEqual([["awaitingPayment", 0], 0]);
  },
);

it.each([0, 1])("counts one of two payments, and stays paid when payment %i is returned", async (returned) => {
  const { open, standing, read } = await place();
  const first = await open();
  await send(sessionEvent("expired", first));
  const sessions = [first, await open()];
  await send(...sessions.map((session) => sessionEvent("completed", session)));
  expect([await standing(), (await read()).hasStrayPayment]).toEqual([["paid", 1], true]);
  await send(refundEvent(sessions[returned]));
  expect(await read()).toMatchObject({ status: "paid", hasStrayPayment: false, refundedAmount: 0 });
  await send(refundEvent(sessions[1 - returned]));
  expect(await standing()).toEqual(["refunded", 0]);
});

it("keeps a transfer in sight after a look at Stripe, and stays paid by Stripe when that transfer is returned", async () => {
  const { orderNo, open, standing } = await place();
  await buyer.call("payOrder", { body: { orderNo, method: "transfer" } });
  const [session, body] = [await open(), { orderNo }];
  expect((await server.admin.call("listManagedOrders", { query: { search: orderNo, show: "toDo" } })).total).toBe(1);
  await server.admin.call("confirmTransfer", { body });
  await send(sessionEvent("completed", session));
  const returned = await server.admin.call("refundTransfer", { body });
  expect(returned).toMatchObject({ method: "stripe", hasStrayPayment: false, refundedAmount: 0 });
  expect(await outcome(server.admin.attempt("refundTransfer", { body }))).toBe("notATransfer");
  expect(await standing()).toEqual(["paid", 1]);
  await send(refundEvent(session));
  expect(await standing()).toEqual(["refunded", 0]);
});

it.each([
  ["127.0.0.1", "https://127.0.0.1"],
  ["north.example.test", PUBLIC_URL],
])("with a brand at %s, sends the buyer back to the order's region at %s", async (host, origin) => {
  const folder = temporaryFolder();
  const brands = brandsFile(folder, {
    brands: [{ code: "north", hosts: [host] }],
    regions: [{ name: "Europe" }, { prefix: "/cn", name: "China" }],
  });
  const china = await TestServer.start({
    environment: { ...stripe.environment, ...brands, PUBLIC_URL, REGION_PREFIX: "/cn" },
  });
  onTestFinished(() => china.remove().finally(() => rmSync(folder, { recursive: true })));
  const { admin } = china;
  const { stripeWebhookUrl } = await admin.call("setSaleSettings", { body: SETTINGS });
  expect(stripeWebhookUrl).toBe(`${PUBLIC_URL}/cn/v1/sale/stripe-webhook`);
  const { orderNo } = await admin.call("createOrder", { body: requestFor(admin, await addPlan(admin)) });
  await admin.call("payOrder", { body: { orderNo, method: "stripe" } });
  expect(stripe.sessions.at(-1).asked).toMatchObject({
    success_url: `${origin}/vip?order=${orderNo}&region=cn&from=stripe`,
    cancel_url: `${origin}/vip?order=${orderNo}&region=cn`,
  });
});

it("exports what each order has brought in, and nothing for a test payment", async () => {
  const rowOf = async (search: string, language = "en-US") => {
    const admin = Object.assign(Object.create(server.admin) as Client, { language });
    const { text } = await admin.call("exportManagedOrders", { query: { search } });
    return text.trimEnd().split("\r\n")[1];
  };
  const { orderNo } = await place({ currency: "KWD", amount: 1_234_500 });
  await buyer.call("payOrder", { body: { orderNo, method: "transfer" } });
  expect(await rowOf(orderNo)).toMatch(/"Office","Team","1","","KWD","1234.500","0.000","0.000",""$/);
  await server.admin.call("confirmTransfer", { body: { orderNo, reference: "=TX 7" } });
  expect(await rowOf(orderNo, "ru-RU")).toMatch(/"Оплачен";.*;"KWD";"1234,500";"0,000";"1234,500";"'=TX 7"$/);
  await server.admin.call("refundTransfer", { body: { orderNo } });
  expect(await rowOf(orderNo)).toMatch(/"Refunded",.*"Bank transfer","KWD","1234.500","1234.500","0.000",/);

  const tested = await place({ currency: "JPY", amount: 3000 });
  await send(sessionEvent("completed", await tested.open()));
  expect(await rowOf(tested.orderNo)).toContain('"Stripe, test mode","JPY","3000","0","0",');
});

// From docs.stripe.com/currencies.
it.each([
  ["JPY", 500, "500"],
  ["ISK", 5, "500"],
  ["HUF", 1045, "1045"],
  ["MGA", 50_000, "500"],
  ["KWD", 5120, "5120"],
  ["KWD", 5124, null],
  ["MGA", 50_020, null],
  ["UGX", 5000, null],
])("charges %s %i as %s", async (currency, amount, charged) => {
  const { methods, open, read } = await place({ currency, amount });
  expect(methods).toEqual(charged ? ["stripe", "transfer"] : ["transfer"]);
  if (!charged) return;
  const session = await open();
  expect(session.asked["line_items[0][price_data][unit_amount]"]).toBe(charged);
  await send(sessionEvent("completed", session), refundEvent(session, Number(charged) / 5));
  expect(await read()).toMatchObject({ status: "paid", refundedAmount: amount / 5 });
});

it("leaves the order as it was when Stripe refuses, and keeps Stripe's words for the log", async () => {
  const { orderNo, standing } = await place();
  const log = captureLog("warn");
  stripe.faults.refusesSessions = true;
  const { code, msg } = await buyer.attempt("payOrder", { body: { orderNo, method: "stripe" } });
  stripe.faults.refusesSessions = false;
  expect([code, await standing()]).toEqual(["CS00601008", ["created", 0]]);
  expect(msg).not.toContain("acct_private");
  expect(log.text()).toContain("acct_private");
});
