import { z } from "zod";
import { FOLDER_TYPE_CODES } from "#core/contract/folder-types.ts";
import { bounds, id, timestamp } from "./common.ts";

const folderType = z.enum(FOLDER_TYPE_CODES);

/** A folder at the top of its type, which every space has and which cannot be changed. Its name is its type's text. */
export const rootFolder = z.object({ id, type: folderType, key: z.string(), entryCount: z.int() });

export const treeFolder = z.object({
  id,
  /** Null for a root. */
  parentId: id.nullable(),
  type: folderType,
  name: z.string(),
  /** The project that it is, or lies in. */
  projectId: id.nullable(),
});
export type TreeFolder = z.infer<typeof treeFolder>;

export const folderInfo = treeFolder.extend({
  spaceId: id,
  remark: z.string(),
  /** From its root down to itself. */
  path: z.array(treeFolder),
});
export type FolderInfo = z.infer<typeof folderInfo>;

/** A row of a folder's list. */
export const entry = z.object({
  id,
  kind: z.enum(["folder", "project", "file"]),
  name: z.string(),
  remark: z.string(),
  parentId: id,
  /** Empty for a root. */
  parentName: z.string(),
  projectId: id.nullable(),
  /** A file's newest version; null for the other kinds. */
  version: z.object({ id, number: z.int(), size: z.int() }).nullable(),
  /** In WGS 84; null where none is known. */
  footprint: bounds.nullable(),
  updatedAt: timestamp,
});
export type Entry = z.infer<typeof entry>;

export const ENTRY_SORTS = ["name", "updatedAt", "size"] as const;

export const fileVersion = z.object({
  id,
  number: z.int(),
  size: z.int(),
  sha256: z.string(),
  author: z.string(),
  createdAt: timestamp,
});

export const trashItem = z.object({
  id,
  kind: z.enum(["folder", "project", "file", "layer"]),
  name: z.string(),
  /** The folder or project that it was in; empty for a root. */
  parentName: z.string(),
  /** Of every file version in it. */
  size: z.int(),
  trashedAt: timestamp,
  expiresAt: timestamp,
});
export type TrashItem = z.infer<typeof trashItem>;

export const ACTIONS = [
  "created",
  "uploaded",
  "versioned",
  "renamed",
  "moved",
  "copied",
  "deleted",
  "restored",
  "imported",
  "placed",
  "edited",
  "exported",
  "shared",
  "backedUp",
  "systemChanged",
  "controlChanged",
] as const;

export const activity = z.object({
  id,
  author: z.string(),
  action: z.enum(ACTIONS),
  /** The name that the file, folder, layer or project had then. */
  subject: z.string(),
  /** The earlier name, the target folder, the version's number or the system, as the action has it; or empty. */
  detail: z.string(),
  createdAt: timestamp,
});
export type Activity = z.infer<typeof activity>;

/** In bytes. The four add up to the space's `usedBytes`. */
export const spaceUsage = z.object({
  /** Newest versions, in each project. */
  projects: z.array(z.object({ id, name: z.string(), bytes: z.int() })),
  /** Newest versions outside projects. */
  otherFiles: z.int(),
  earlierVersions: z.int(),
  trash: z.int(),
});
