import { z } from "zod";
import { brand } from "./brands.ts";
import { id } from "./common.ts";

export const clientEnvironment = z.object({
  brand,
  clientId: z.string(),
  ssoUrl: z.string(),
  locationCenterCode: z.string(),
  /** Fetched by the browser only once its user has turned the street map on. */
  streetMap: z.object({ tiles: z.string(), attribution: z.string(), maxZoom: z.int() }).nullable(),
});
export type ClientEnvironment = z.infer<typeof clientEnvironment>;

export const customer = z.object({ id, name: z.string(), email: z.string(), administrator: z.boolean() });
export type Customer = z.infer<typeof customer>;

/** From least to most. */
export const ROLES = ["viewer", "editor", "admin", "owner"] as const;
export type Role = (typeof ROLES)[number];

export const space = z.object({
  id,
  kind: z.enum(["personal", "group"]),
  name: z.string(),
  role: z.enum(ROLES),
  usedBytes: z.int(),
  reservedBytes: z.int(),
  quotaBytes: z.int().nullable(),
});
export type Space = z.infer<typeof space>;
