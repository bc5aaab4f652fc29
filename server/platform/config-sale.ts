import { z } from "zod";
import { StartupError } from "./startup-error.ts";

export const SALE_VARIABLES = {
  STRIPE_SECRET_KEY: z
    .string()
    .regex(/^[sr]k_\S+$/, "expected a key that begins with sk_ or rk_")
    .optional(),
  STRIPE_WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_\S+$/, "expected a secret that begins with whsec_")
    .optional(),
  STRIPE_API_URL: z
    .url({ error: "expected an address" })
    .regex(
      /^(?:https:\/\/[^/?#@]+|http:\/\/(?:127\.0\.0\.1|localhost)(?::\d+)?)\/?$/,
      "expected an https address without a path, or an http one on this machine",
    )
    .default("https://api.stripe.com"),
};

export interface StripeConfig {
  secretKey: string;
  webhookSecret: string;
  apiUrl: string;
  /** Our own origin, to which Stripe sends the buyer back. */
  publicUrl: string;
}

type Variables = z.output<z.ZodObject<typeof SALE_VARIABLES>> & { PUBLIC_URL?: string };

const required = (name: string, reason: string) =>
  new StartupError(`The configuration is not valid:\n  ${name}: required with ${reason}`);

export function saleConfig(set: Variables): { stripe: StripeConfig | null } {
  const { STRIPE_SECRET_KEY: secretKey, STRIPE_WEBHOOK_SECRET: webhookSecret, STRIPE_API_URL: apiUrl } = set;
  if (!secretKey && !webhookSecret) return { stripe: null };
  if (!secretKey) throw required("STRIPE_SECRET_KEY", "STRIPE_WEBHOOK_SECRET");
  if (!webhookSecret)
    throw required("STRIPE_WEBHOOK_SECRET", "STRIPE_SECRET_KEY, because only a webhook pays an order");
  if (!set.PUBLIC_URL) throw required("PUBLIC_URL", "STRIPE_SECRET_KEY, because buyers return to it");
  return { stripe: { secretKey, webhookSecret, apiUrl, publicUrl: new URL(set.PUBLIC_URL).origin } };
}
