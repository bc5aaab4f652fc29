import { z } from "zod";
import { LAYER_KINDS, VERSION_CAUSES } from "#core/survey/layer.ts";
import { bounds, name, note, timestamp } from "./common.ts";
import { ACTIONS } from "./folders.ts";
import { layerSummary, readSettings } from "./imports.ts";
import { featureId, layerSetup, layerStyle, step } from "./layers.ts";
import { reviewSettings } from "./review.ts";
import { coordinateSystem, placement } from "./systems.ts";

// docs/archives.md describes this format. Every later release opens it: a change raises the version, and adds a step
// that brings an older manifest up to the new shape.

export const ARCHIVE_FORMAT = "cloud-survey-project";
/**
 * Version 2 adds the layers' setups, and to their styles. Version 3 adds `review`, and to steps and systems.
 * Version 4 adds roads and surfaces.
 */
export const ARCHIVE_VERSION = 4;

/** Means nothing outside its manifest. */
const key = z.string().min(1).max(64);
const count = z.int().nonnegative();
const remark = z.string().max(2000);
const made = { id: key, authorId: key, createdAt: timestamp };
const deletedAt = timestamp.nullable();

/** Names the bytes of one of the manifest's `parts`. */
const content = { sha256: z.string().regex(/^[0-9a-f]{64}$/), size: count };

const folder = z.strictObject({ ...made, parentId: key, name, remark, updatedAt: timestamp, deletedAt });

const file = z.strictObject({
  id: key,
  folderId: key,
  name,
  remark,
  footprint: bounds.nullable(),
  createdAt: timestamp,
  updatedAt: timestamp,
  deletedAt,
  versions: z.array(z.strictObject({ ...made, number: z.int32().positive(), ...content })).min(1),
});

const layerVersion = z.strictObject({
  ...made,
  number: z.int32().positive(),
  cause: z.enum(VERSION_CAUSES),
  importId: key.nullable(),
  baseId: key,
  lastEditId: key.nullable(),
  setupId: key.nullable().default(null),
  steps: z.array(step),
  placement: placement.nullable(),
  coordinates: z.enum(["grid", "geographic"]),
  count,
  bounds: bounds.nullable(),
  footprint: bounds.nullable(),
});

const layerParts = z.record(z.string().regex(/^[a-z][\w.-]{0,63}$/), z.strictObject(content));

const layer = z.strictObject({
  id: key,
  kind: z.enum(LAYER_KINDS),
  name: z.string(),
  style: layerStyle,
  nextFeatureId: featureId,
  createdAt: timestamp,
  deletedAt,
  bases: z
    .array(z.strictObject({ id: key, firstFeatureId: featureId, ...content, parts: layerParts.default({}) }))
    .min(1),
  edits: z.array(z.strictObject({ ...made, previousId: key.nullable(), startVersionId: key, ...content })),
  setups: z.array(z.strictObject({ id: key, setup: layerSetup })).default([]),
  versions: z.array(layerVersion).min(1),
});

const fileImport = z.strictObject({
  id: key,
  fileId: key,
  sources: z.array(z.strictObject({ path: z.string().max(4096), fileVersionId: key })).min(1),
  status: z.enum(["asking", "refused", "cancelled", "done"]),
  confirmed: z.boolean(),
  settings: readSettings,
  system: coordinateSystem.nullable().optional(),
  readerVersion: z.int32().nullable(),
  reasons: z.array(note),
  report: z
    .strictObject({ kept: count, skipped: count, notes: z.array(note), layers: z.array(layerSummary).optional() })
    .nullable(),
  layerIds: z.array(key),
  replacedLayerId: key.nullable(),
  createdAt: timestamp,
  dismissedAt: timestamp.nullable(),
});

export const manifest = z.strictObject({
  format: z.literal(ARCHIVE_FORMAT),
  version: z.literal([1, 2, 3, ARCHIVE_VERSION]),
  createdAt: timestamp,
  project: z.strictObject({ ...made, name, remark, system: coordinateSystem.nullable(), synthetic: z.boolean() }),
  review: reviewSettings.optional(),
  authors: z.array(z.strictObject({ id: key, name: z.string().max(1000) })),
  folders: z.array(folder),
  files: z.array(file),
  layers: z.array(layer),
  imports: z.array(fileImport),
  activity: z.array(z.strictObject({ ...made, action: z.enum(ACTIONS), subject: z.string(), detail: z.string() })),
  parts: z.array(z.strictObject({ path: z.string().min(1), ...content })),
});
export type Manifest = z.infer<typeof manifest>;
export type ArchivedLayer = Manifest["layers"][number];

/** Where a manifest's records go. */
export interface Destination {
  spaceId: string;
  projectId: string;
  /** This server's id for one of the manifest's. */
  idOf: (key: string) => string;
}
