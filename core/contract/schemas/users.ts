import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import { customer } from "./accounts.ts";
import { id, timestamp } from "./common.ts";
import { allowance } from "./orders.ts";

export const email = z.email().max(LIMITS.nameLength);
export const newPassword = z.string().min(LIMITS.passwordMinLength).max(LIMITS.passwordMaxLength);
export const offeredPassword = z.string().max(LIMITS.passwordMaxLength);
export const redirect = z.string().max(8000);
/** `redirect` with the one-time `sso_code` added. */
export const returnAddress = z.object({ location: z.string() });

export const session = z.object({
  id,
  /** The one that asks. */
  current: z.boolean(),
  /** These two are as they were at sign-in. */
  ipAddress: z.string().nullable(),
  userAgent: z.string().nullable(),
  createdAt: timestamp,
  lastUsedAt: timestamp,
});

export const apiToken = z.object({
  id,
  name: z.string(),
  createdAt: timestamp,
  expiresAt: timestamp.nullable(),
  lastUsedAt: timestamp.nullable(),
});
export type ApiToken = z.infer<typeof apiToken>;

export const account = customer.extend({
  disabled: z.boolean(),
  /** These two are the personal space's. A null quota is the server's default. */
  usedBytes: z.int(),
  quotaBytes: z.int().nullable(),
  ...allowance.shape,
  createdAt: timestamp,
});
export type Account = z.infer<typeof account>;

/** `url` is only a path where `PUBLIC_URL` is not set. */
export const resetLink = z.object({ url: z.string(), expiresAt: timestamp });
export type ResetLink = z.infer<typeof resetLink>;
