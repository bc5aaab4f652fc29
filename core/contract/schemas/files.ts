import { z } from "zod";
import { bounds, id, timestamp } from "./common.ts";
import { coordinateSystem } from "./systems.ts";

export const project = z.object({
  id,
  spaceId: id,
  name: z.string(),
  /** It holds the project's unit too. */
  system: coordinateSystem.nullable(),
  /** Around the placed layers, in WGS 84. */
  footprint: bounds.nullable(),
  /** The generated sample, which is labelled wherever it shows. */
  synthetic: z.boolean(),
  layerCount: z.int(),
  createdAt: timestamp,
  updatedAt: timestamp,
});
export type Project = z.infer<typeof project>;

/** A file with its newest version. */
export const fileInfo = z.object({
  id,
  folderId: id,
  name: z.string(),
  versionId: id,
  versionNumber: z.int(),
  size: z.int(),
  sha256: z.string(),
  createdAt: timestamp,
  updatedAt: timestamp,
});
export type FileInfo = z.infer<typeof fileInfo>;

export const job = z.object({
  id,
  kind: z.string(),
  status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
  /** From 0 to 1. */
  progress: z.number(),
});
export type Job = z.infer<typeof job>;

/** Ids only: the client refetches what they name. */
export const liveEvent = z.object({
  subject: z.enum([
    "space",
    "project",
    "file",
    "import",
    "layer",
    "export",
    "format",
    "folder",
    "group",
    "share",
    "archive",
    "terrain",
    "order",
    "device",
    "warning",
  ]),
  id,
  spaceId: id,
  projectId: id.nullable(),
});
export type LiveEvent = z.infer<typeof liveEvent>;
