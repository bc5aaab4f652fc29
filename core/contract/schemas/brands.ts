import { z } from "zod";
import { LANGUAGES } from "#core/contract/languages.ts";
import { id, timestamp } from "./common.ts";

export const brandCode = z.string().max(40);

export const brand = z.object({
  code: z.string(),
  name: z.string(),
  /** A path on this server. */
  logo: z.string(),
  /** `#rrggbb`. Null is the product's own blue. */
  colour: z.string().nullable(),
  supportPhone: z.string().nullable(),
});
export type Brand = z.infer<typeof brand>;

export const region = z.object({
  /** Empty for the region that serves the pages. */
  prefix: z.string(),
  names: z.record(z.enum(LANGUAGES.map(({ key }) => key)), z.string()),
});
export type Region = z.infer<typeof region>;

/** `automatic`: the sign-in page goes on to it without being asked. */
export const signOnProvider = z.object({ name: z.string(), automatic: z.boolean() });

export const outsideIdentity = z.object({
  id,
  /** These two are as they were at the last sign-on. */
  providerName: z.string(),
  email: z.string().nullable(),
  createdAt: timestamp,
});
export type OutsideIdentity = z.infer<typeof outsideIdentity>;
