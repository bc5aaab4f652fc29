import { z } from "zod";
import { ROLES } from "./accounts.ts";
import { id, timestamp } from "./common.ts";
import { allowance } from "./orders.ts";

export const GROUP_LIMITS = { owned: 50, keptDeletedDays: 30, invitationDays: 365 } as const;

/** Ownership is only ever handed over. */
export const grantedRole = z.enum(ROLES).exclude(["owner"]);
export type GrantedRole = z.infer<typeof grantedRole>;

/** Its id is also its space's. */
export const group = z.object({
  id,
  name: z.string(),
  /** The caller's own. */
  role: z.enum(ROLES),
  memberCount: z.int(),
  createdAt: timestamp,
  /** When a deleted group goes for good. Null for any other. */
  purgeAt: timestamp.nullable(),
});
export type Group = z.infer<typeof group>;

export const member = z.object({
  userId: id,
  name: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  /** Their account is. */
  disabled: z.boolean(),
  joinedAt: timestamp,
});
export type Member = z.infer<typeof member>;

/** A group as the server's administrator sees it. */
export const managedGroup = group.omit({ role: true, memberCount: true }).extend({
  /** With the owner, in the order of joining. */
  members: z.array(member),
  usedBytes: z.int(),
  /** The group's own setting. Null is the server's default. */
  quotaBytes: z.int().nullable(),
  ...allowance.shape,
});
export type ManagedGroup = z.infer<typeof managedGroup>;

export const invitation = z.object({
  id,
  code: z.string(),
  /** The link, where `PUBLIC_URL` is set. Otherwise a path, for the address at which the caller reached the server. */
  url: z.string(),
  role: grantedRole,
  uses: z.int(),
  expiresAt: timestamp.nullable(),
  expired: z.boolean(),
  /** Refused for as long as its maker's account is disabled. */
  suspended: z.boolean(),
  createdAt: timestamp,
});
export type Invitation = z.infer<typeof invitation>;

export const invitationPreview = z.object({
  groupId: id,
  groupName: z.string(),
  invitedBy: z.string(),
  /** What the invitation gives or, for someone who has already joined, the role that they keep. */
  role: z.enum(ROLES),
  joined: z.boolean(),
});
export type InvitationPreview = z.infer<typeof invitationPreview>;
