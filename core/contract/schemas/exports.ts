import { z } from "zod";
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

export const exportInfo = z.object({
  id,
  projectId: id,
  fileName: z.string(),
  job,
  /** The layer versions that it was made from. */
  versionIds: z.array(id),
  count: z.int().nullable(),
  size: z.int().nullable(),
  /** What the format could not hold and which datum shift was used, or why the job failed. */
  notes: z.array(note),
  createdAt: timestamp,
});
export type ExportInfo = z.infer<typeof exportInfo>;
