import { z } from "zod";
import { VERSION_CAUSES } from "#core/survey/layer.ts";
import { LEAST_PLOT_SCALE, MOST_HEIGHT_DECIMALS, MOST_PLOT_SCALE, PLOT_LABELS } from "#core/survey/plot.ts";
import { id, name, note, timestamp } from "./common.ts";
import { featureQuery } from "./feature-query.ts";
import { job } from "./files.ts";
import { tableLayout } from "./imports.ts";
import { featureId } from "./layers.ts";
import { coordinateSystem } from "./systems.ts";

export const exportRequest = z.strictObject({
  projectId: id,
  /** The file's name, without its extension. */
  name,
  /** An id in the format registry. */
  format: z.string().max(40),
  layers: z
    .array(
      z.strictObject({
        versionId: id,
        query: featureQuery.optional(),
        featureIds: z.array(featureId).optional(),
        withRejected: z.boolean().optional().describe("Also the points that were rejected in the RTK review."),
        omitGroups: z
          .array(z.string().max(4000))
          .max(20_000)
          .optional()
          .describe("A drawing's layers, or a KML file's folders, to leave out."),
      }),
    )
    .min(1)
    .max(100),
  /** Left out: the first layer's own. KML, KMZ and GPX are always WGS 84, and so is GeoJSON without `legacyCrs`. */
  system: coordinateSystem.optional(),
  legacyCrs: z.boolean().optional().describe("For GeoJSON: write in `system`, and name it in a `crs` member."),
  plot: z
    .strictObject({
      scale: z.number().min(LEAST_PLOT_SCALE).max(MOST_PLOT_SCALE).optional().describe("500 for 1:500."),
      labels: z.array(z.enum(PLOT_LABELS)).max(PLOT_LABELS.length).optional(),
      heightDecimals: z.int().min(0).max(MOST_HEIGHT_DECIMALS).optional().describe("Left out: 3, or 2 in feet."),
    })
    .optional()
    .describe("For DXF: the scale that sizes labels, symbols and dashes, and which labels to write."),
  layout: tableLayout.partial().optional(),
});
export type ExportRequest = z.infer<typeof exportRequest>;

/** A change that came after an export. */
const outdating = z.discriminatedUnion("reason", [
  z.object({
    reason: z.literal("layerChanged"),
    layerId: id,
    name: z.string(),
    causes: z.array(z.enum(VERSION_CAUSES)),
  }),
  z.object({ reason: z.literal("layerDeleted"), layerId: id, name: z.string() }),
  z.object({ reason: z.literal("systemChanged") }),
]);
export type Outdating = z.infer<typeof outdating>;

export const outdatedCopy = z.object({ fileVersionId: id, exportId: id, projectId: id, outdated: z.array(outdating) });
export type OutdatedCopy = z.infer<typeof outdatedCopy>;

export const exportInfo = z.object({
  id,
  projectId: id,
  fileName: z.string(),
  job,
  /** The layer versions that it was made from. */
  versionIds: z.array(id),
  outdated: z.array(outdating).describe("Why it is out of date; empty while it is not."),
  count: z.int().nullable(),
  size: z.int().nullable(),
  expired: z.boolean().describe("Its file can no longer be downloaded. A copy among the finished exports stays."),
  /** What the format could not hold and which datum shift was used, or why the job failed. */
  notes: z.array(note),
  createdAt: timestamp,
});
export type ExportInfo = z.infer<typeof exportInfo>;
