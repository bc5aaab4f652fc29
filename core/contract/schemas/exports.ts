import { z } from "zod";
import type { FeatureQuery } from "#core/survey/query.ts";
import { id, name, note, timestamp } from "./common.ts";
import { job } from "./files.ts";
import { tableLayout } from "./imports.ts";
import { featureId } from "./layers.ts";
import { coordinateSystem } from "./systems.ts";

const featureQuery = z.object({
  search: z.string().max(255).optional(),
  filters: z
    .array(z.object({ column: z.string(), condition: z.string().max(255) }))
    .max(100)
    .optional(),
  sort: z.object({ column: z.string(), descending: z.boolean() }).optional(),
}) satisfies z.ZodType<FeatureQuery>;

export const exportRequest = z.object({
  projectId: id,
  /** The file's name, without its extension. */
  name,
  /** An id in the format registry. */
  format: z.string().max(40),
  layers: z
    .array(z.object({ versionId: id, query: featureQuery.optional(), featureIds: z.array(featureId).optional() }))
    .min(1)
    .max(100),
  /** Left out: the first layer's own. KML and GeoJSON are always WGS 84. */
  system: coordinateSystem.optional(),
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
