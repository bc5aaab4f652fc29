import type { Stripe } from "stripe";
import type { Language } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { StripeConfig } from "#server/platform/config-sale.ts";
import { fromJson } from "#server/platform/database/db.ts";
import { stripeAmountOf } from "./stripe-amounts.ts";
import type { OrderRow, SessionRow } from "./tables.ts";

const LOCALES = { "en-US": "en", "ru-RU": "ru", "zh-CN": "zh" } as const;
/** Two tries fit within the 30 s that the browser waits. */
const TIMEOUT_MS = 12_000;

/** All that is said to Stripe. Its library is loaded at the first use. */
export function stripeClient({ secretKey, webhookSecret, apiUrl }: StripeConfig) {
  let loading: Promise<Stripe> | undefined;
  async function load(): Promise<Stripe> {
    const { default: Library } = await import("stripe");
    const { protocol, hostname, port } = new URL(apiUrl);
    const isSecure = protocol === "https:";
    return new Library(secretKey, {
      protocol: isSecure ? "https" : "http",
      host: hostname,
      port: port || (isSecure ? 443 : 80),
      timeout: TIMEOUT_MS,
      maxNetworkRetries: 1,
      telemetry: false,
    });
  }
  const library = () => (loading ??= load());

  return {
    /** `back` is the order's own page, with a query. */
    async openSession({ id, orderNo, purchase }: OrderRow, language: Language, back: string): Promise<SessionRow> {
      const bought = fromJson(purchase);
      const name = translate(language, "notes.orders.product", { plan: bought.planName, count: bought.months });
      const price = { currency: bought.currency.toLowerCase(), unit_amount: stripeAmountOf(bought)! };
      try {
        const session = await (
          await library()
        ).checkout.sessions.create({
          mode: "payment",
          client_reference_id: orderNo,
          customer_email: bought.buyerEmail,
          locale: LOCALES[language],
          line_items: [{ quantity: 1, price_data: { ...price, product_data: { name } } }],
          allowed_payment_method_types: ["card", "alipay", "wechat_pay"],
          payment_method_options: { wechat_pay: { client: "web" } },
          adaptive_pricing: { enabled: false },
          payment_intent_data: { description: orderNo, metadata: { orderNo } },
          success_url: `${back}&from=stripe`,
          cancel_url: back,
        });
        if (!session.url) throw new Error("The session has no address.");
        const expiresAt = new Date(session.expires_at * 1000).toISOString();
        const isTest = session.livemode ? 0 : 1;
        return { id: session.id, orderId: id, url: session.url, state: "open", paymentId: null, isTest, expiresAt };
      } catch (error) {
        // Stripe's own words may quote the key or the account, so they are for the operator alone.
        throw new ApiError("stripeFailed", {}, new Error(`Stripe refused order ${orderNo}`, { cause: error }));
      }
    },

    /** False where it could not be closed, as when it has just been paid. */
    async closeSession(id: string): Promise<boolean> {
      return (await library()).checkout.sessions.expire(id, {}, { maxNetworkRetries: 0 }).then(
        () => true,
        () => false,
      );
    },

    /** Refuses a wrong signature, and one more than five minutes old. */
    async verify(body: string, signature: string): Promise<Stripe.Event> {
      const { webhooks } = await library();
      try {
        return webhooks.constructEvent(body, signature, webhookSecret);
      } catch {
        throw new ApiError("webhookRefused");
      }
    },
  };
}
