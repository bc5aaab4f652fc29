import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const [SECRET_KEY, WEBHOOK_SECRET] = ["sk_test_fake", "whsec_fake"];

export interface FakeSession {
  id: string;
  url: string;
  paymentId: string;
  /** The form that created it. */
  asked: Record<string, string>;
  isExpired: boolean;
}

/** Stripe's scheme, written out here so that its library is not checked against itself. */
export function signatureOf(body: string, { secret = WEBHOOK_SECRET, ageSeconds = 0 } = {}): string {
  const time = Math.floor(Date.now() / 1000) - ageSeconds;
  return `t=${time},v1=${createHmac("sha256", secret).update(`${time}.${body}`).digest("hex")}`;
}

const eventOf = (type: string, object: object) =>
  JSON.stringify({ id: `evt_${randomUUID()}`, object: "event", type, data: { object } });

export const sessionEvent = (type: string, { id, paymentId, asked }: FakeSession, changes: object = {}) =>
  eventOf(`checkout.session.${type}`, {
    id,
    payment_intent: paymentId,
    payment_status: ["completed", "async_payment_succeeded"].includes(type) ? "paid" : "unpaid",
    amount_total: Number(asked["line_items[0][price_data][unit_amount]"]),
    currency: asked["line_items[0][price_data][currency]"],
    ...changes,
  });

/** With no amount, all of it. */
export function refundEvent({ paymentId, asked }: FakeSession, amount?: number): string {
  const whole = Number(asked["line_items[0][price_data][unit_amount]"]);
  return eventOf("charge.refunded", {
    payment_intent: paymentId,
    amount_refunded: amount ?? whole,
    refunded: (amount ?? whole) === whole,
  });
}

/** Checkout's two calls, and a page whose button sends the buyer back. Webhooks go only when a test sends them. */
export async function fakeStripe() {
  const sessions: FakeSession[] = [];
  const faults = { refusesSessions: false };
  const server = createServer(async (request, response) => {
    const asked = Object.fromEntries(new URLSearchParams(await text(request)));
    const reply = (status: number, body: object) => response.writeHead(status).end(JSON.stringify(body));
    const refuse = (status: number, message: string) =>
      reply(status, { error: { type: "invalid_request_error", message } });
    const known = sessions.find(({ id }) => request.url.includes(id));
    if (request.method === "GET") {
      const page = known
        ? `<a href="${known.asked.success_url}">Pay</a> <a href="${known.asked.cancel_url}">Back</a>`
        : "";
      return response.writeHead(200, { "Content-Type": "text/html" }).end(page);
    }
    if (request.headers.authorization !== `Bearer ${SECRET_KEY}`) return refuse(401, "Invalid API key");
    if (known && request.url.endsWith("/expire")) {
      known.isExpired = true;
      return reply(200, { id: known.id });
    }
    if (request.url !== "/v1/checkout/sessions" || faults.refusesSessions)
      return refuse(400, "Refused for acct_private");
    const id = `cs_test_${randomUUID()}`;
    const session = { id, url: `${url}/pay/${id}`, paymentId: `pi_${randomUUID()}`, asked, isExpired: false };
    sessions.push(session);
    return reply(200, { id, url: session.url, livemode: false, expires_at: Math.floor(Date.now() / 1000) + 86_400 });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    sessions,
    faults,
    environment: { STRIPE_SECRET_KEY: SECRET_KEY, STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET, STRIPE_API_URL: url },
    /** Resolves to the status. */
    async deliver(serverUrl: string, body: string, signature = signatureOf(body)): Promise<number> {
      const response = await fetch(`${serverUrl}/v1/sale/stripe-webhook`, {
        method: "POST",
        headers: { "Stripe-Signature": signature },
        body,
      });
      await response.text();
      return response.status;
    },
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
}
