import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import { COLUMN_TYPES } from "#core/survey/columns.ts";
import { type Feature, JOINS, SHAPES } from "#core/survey/features.ts";
import { type Change, CHANGE_ORIGINS, LAYER_KINDS, type LayerSetup, VERSION_CAUSES } from "#core/survey/layer.ts";
import { type Look, TEXT_ALIGNS, TEXT_BASELINES } from "#core/survey/look.ts";
import { SYMBOL_NAMES } from "#core/survey/symbols.ts";
import { codeSet } from "#core/survey/codes/code-set-schema.ts";
import { bounds, id, pageOf, timestamp } from "./common.ts";
import { layerStyle } from "./layer-style.ts";
import { step } from "./steps.ts";
import { placement } from "./systems.ts";

export const featureId = z.int().positive();
const places = z.int().min(0).max(255);

export const look = z
  .strictObject({
    group: z.string(),
    colour: z.string().regex(/^(#[0-9a-f]{6}|ink)$/),
    fill: z.string().regex(/^(#[0-9a-f]{8}|solid|none)$/),
    unoutlined: z.boolean(),
    weight: z.number().min(0),
    dashes: z.array(z.number().min(0)),
    symbol: z.enum(SYMBOL_NAMES),
    lettered: z.boolean(),
    unplotted: z.boolean(),
    align: z.enum(TEXT_ALIGNS),
    baseline: z.enum(TEXT_BASELINES),
    widthFactor: z.number().positive(),
    image: z.string().regex(/^data:image\/(png|jpeg|gif|webp);base64,/),
  })
  .partial() satisfies z.ZodType<Look>;

export const feature = z.strictObject({
  id: featureId,
  shape: z.enum(SHAPES),
  name: z.string(),
  code: z.string(),
  attributes: z.record(z.string(), z.string()),
  vertices: z
    .array(
      z.strictObject({
        north: z.number(),
        east: z.number(),
        height: z.number().nullable(),
        decimals: z.tuple([places, places, places]).optional(),
        join: z.enum(JOINS).optional(),
      }),
    )
    .min(1),
  look: look.optional(),
}) satisfies z.ZodType<Feature>;

export const change = z.strictObject({
  id: featureId,
  feature: feature.nullable(),
  origin: z.enum(CHANGE_ORIGINS).optional().describe("A newer state of the layer's file made it, or a merge; no user."),
}) satisfies z.ZodType<Change>;

export { layerStyle, step };
export type LayerStyle = z.infer<typeof layerStyle>;

const columnName = z.string().min(1).max(1000);

export const layerColumn = z.strictObject({
  key: columnName.describe("What its values are stored under. It stays when the column is renamed."),
  name: columnName,
  type: z.enum(COLUMN_TYPES),
  choices: z.array(z.string().min(1).max(1000)).max(LIMITS.choices).optional(),
});

export const layerSetup = z.strictObject({
  columns: z.array(layerColumn).nullable(),
  dropped: z.array(z.string()).optional(),
  codeSet: codeSet.nullable(),
}) satisfies z.ZodType<LayerSetup>;

/** A part that is left out stays as it is. `dropped` is worked out again, so a setup may be sent back as it came. */
export const setupRequest = layerSetup
  .extend({
    columns: z
      .array(layerColumn.partial({ key: true }))
      .max(LIMITS.columns)
      .nullable(),
  })
  .partial();
export type SetupRequest = z.infer<typeof setupRequest>;

export const layerVersion = z.object({
  id,
  number: z.int(),
  cause: z.enum(VERSION_CAUSES),
  baseId: id.describe("Versions with the same base differ only by edits, steps, placement and setup."),
  setup: layerSetup,
  importId: id.nullable(),
  placement: placement.nullable(),
  /** Whether north and east are lengths, or latitude and longitude. */
  coordinates: z.enum(["grid", "geographic"]),
  count: z.int(),
  /** In the layer's own coordinates. */
  bounds: bounds.nullable(),
  /** In WGS 84, without points that lie far from the rest; null while the layer has no place on Earth. */
  footprint: bounds.nullable(),
  createdBy: id,
  createdAt: timestamp,
});
export type LayerVersion = z.infer<typeof layerVersion>;

export const layer = z.object({
  id,
  projectId: id,
  kind: z.enum(LAYER_KINDS),
  name: z.string(),
  style: layerStyle,
  nextFeatureId: featureId.describe("Above every id that the layer has ever had. New features take ids from here on."),
  version: layerVersion,
});
export type Layer = z.infer<typeof layer>;

/** All that `resolveVersion` needs. */
export const layerContent = z.object({
  /** A signed address of the base features, as Apache Arrow. */
  baseUrl: z.string(),
  /** A signed address of the base's spatial index under this placement; null when the reader must build its own. */
  indexUrl: z.string().nullable(),
  /** Signed addresses of what a layer has beside its features, by name. They take ranges. */
  partUrls: z.record(z.string(), z.string()).optional(),
  /** Of every edit since the base, oldest first. */
  changes: z.array(change),
  /** The version that `changes` follow, where the caller named one that this version builds on. */
  since: id.optional(),
  steps: z.array(step),
  /** Left out where the base has it applied already. */
  setup: layerSetup.optional(),
});
export type LayerContent = z.infer<typeof layerContent>;

const tally = z.object({ added: z.int(), changed: z.int(), deleted: z.int() });
export type Tally = z.infer<typeof tally>;

export const historyEntry = layerVersion
  .pick({ id: true, number: true, cause: true, count: true, createdAt: true })
  .extend({
    author: z.string(),
    /** Of an edit. */
    tally: tally.nullable(),
    /** The name of the system that it was placed in. */
    system: z.string().nullable(),
  });
export type HistoryEntry = z.infer<typeof historyEntry>;

/** What a version changed. The features are as they are shown: after the steps, with columns by name. */
export const versionChanges = pageOf(
  z.object({ id: featureId, before: feature.nullable(), after: feature.nullable() }),
).extend({ setupBefore: layerSetup, setupAfter: layerSetup });
export type VersionChanges = z.infer<typeof versionChanges>;

export const lastChanges = z.object({
  layer,
  changes: z.array(z.object({ featureIds: z.array(featureId), author: z.string(), createdAt: timestamp })),
});
