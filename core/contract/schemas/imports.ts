import { z } from "zod";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import type { ImportReview, ReadReport } from "#core/survey/import-review.ts";
import { SHAPES } from "#core/survey/features.ts";
import { LAYER_KINDS } from "#core/survey/layer.ts";
import {
  ANGLE_NOTATIONS,
  COLUMN_ROLES,
  DELIMITERS,
  DRAWING_UNITS,
  type TableLayout,
} from "#core/survey/read-settings.ts";
import { bounds, id, note, timestamp } from "./common.ts";
import { job } from "./files.ts";
import { coordinateSystem, placement } from "./systems.ts";

export const tableLayout = z.strictObject({
  columns: z.array(z.enum(COLUMN_ROLES)).max(1000),
  delimiter: z.enum(DELIMITERS),
  decimalMark: z.enum([".", ","]),
  header: z.boolean(),
  angles: z.enum(ANGLE_NOTATIONS),
  encoding: z.string().max(40),
}) satisfies z.ZodType<TableLayout>;

export const readSettings = tableLayout
  .extend({
    format: z.string().max(40),
    sheet: z.string().max(255),
    swapAxes: z.boolean(),
    drawingUnit: z.enum(DRAWING_UNITS),
    heightColumn: z.string().max(4000),
    heightUnit: z.enum(LENGTH_UNITS),
    ellipsoidalHeights: z.boolean(),
    gnssPositions: z.boolean(),
  })
  .partial();

export const customFormat = z.object({ id, spaceId: id, name: z.string(), layout: tableLayout });
export type CustomFormat = z.infer<typeof customFormat>;

export const layerSummary = z.object({
  name: z.string(),
  shapes: z.partialRecord(z.enum(SHAPES), z.int()),
  groups: z.int(),
  columns: z.array(z.string()),
  examples: z.array(z.string()),
  system: z.string().nullable(),
  model: z.object({ kind: z.enum(LAYER_KINDS).exclude(["features"]), size: z.int() }).optional(),
});

const readReport = z.object({
  kept: z.int(),
  skipped: z.int(),
  notes: z.array(note),
  layers: z.array(layerSummary).optional(),
}) satisfies z.ZodType<ReadReport>;

export const importChoices = z.strictObject({
  settings: readSettings,
  /** Left out: the file's system, else the project's. Null: keep the layer unplaced. */
  system: coordinateSystem.nullable().optional(),
});
export type ImportChoices = z.infer<typeof importChoices>;

export const importReview = z.object({
  settings: readSettings,
  head: z
    .object({
      header: z.array(z.string()).nullable(),
      rows: z.array(z.object({ line: z.int(), cells: z.array(z.string()) })),
      sheets: z.array(z.string()),
    })
    .nullable(),
  coordinates: z.enum(["grid", "geographic"]).nullable(),
  placement: placement.nullable(),
  report: readReport,
  partial: z.boolean(),
  questions: z.array(note),
  fixes: z.array(z.object({ note, settings: readSettings, system: coordinateSystem })),
  refusal: note.nullable(),
  bounds: bounds.nullable(),
  sample: z.array(z.tuple([z.number(), z.number()])),
}) satisfies z.ZodType<ImportReview>;

export const importInfo = z.object({
  id,
  projectId: id,
  /** The first is the main file. */
  files: z.array(z.object({ path: z.string(), versionId: id })),
  status: z.enum(["reading", "asking", "refused", "cancelled", "done"]),
  job: job.nullable(),
  settings: readSettings,
  /** While `asking`, what the user must decide; when `refused`, why. */
  reasons: z.array(note),
  /** Set once it is `done`; a list leaves out all but its first notes. */
  report: readReport.nullable(),
  layerIds: z.array(id),
  /** The layer made from an earlier version or reading of the same file, which this import may replace. */
  earlierLayerId: id.nullable(),
  createdAt: timestamp,
});
export type ImportInfo = z.infer<typeof importInfo>;
