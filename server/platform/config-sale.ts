import { z } from "zod";

export const SALE_VARIABLES = { STRIPE_SECRET_KEY: z.string().optional() };

export function saleConfig(_set: z.output<z.ZodObject<typeof SALE_VARIABLES>>) {
  return {};
}
