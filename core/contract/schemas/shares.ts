import { z } from "zod";
import { id, timestamp } from "./common.ts";

export const shareKind = z.enum(["file", "folder", "project"]);
export const shareRights = z.enum(["view", "download"]);

export const share = z.object({
  id,
  kind: shareKind,
  subjectId: id,
  /** The subject's. */
  name: z.string(),
  url: z.string(),
  rights: shareRights,
  hasPassword: z.boolean(),
  expiresAt: timestamp.nullable(),
  /** Null unless it is a project's. */
  layers: z.object({ count: z.int(), frozen: z.boolean() }).nullable(),
  /** `trashed`: its subject is in the trash. `orphaned`: its author may no longer share. */
  state: z.enum(["active", "expired", "trashed", "orphaned"]),
  author: z.string(),
  createdAt: timestamp,
});
export type Share = z.infer<typeof share>;

/** What a visitor learns of a link. */
export const visit = z.object({
  kind: shareKind,
  subjectId: id,
  name: z.string(),
  rights: shareRights,
  expiresAt: timestamp.nullable(),
  frozenAt: timestamp.nullable(),
  /** Of a file. */
  size: z.int().nullable(),
});
export type Visit = z.infer<typeof visit>;

export const sharedEntry = z.object({
  id,
  name: z.string(),
  /** Null for a folder. */
  size: z.int().nullable(),
  updatedAt: timestamp,
});
export type SharedEntry = z.infer<typeof sharedEntry>;

export const SHARE_PASSWORD_MIN_LENGTH = 6;
