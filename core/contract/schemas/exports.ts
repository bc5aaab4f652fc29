import { z } from "zod";
import { type FeatureQuery, FIXED_COLUMNS } from "#core/survey/query.ts";
import { id, name, note, timestamp } from "./common.ts";
import { job } from "./files.ts";
import { tableLayout } from "./imports.ts";
import { featureId } from "./layers.ts";
import { coordinateSystem } from "./systems.ts";

const columnKey = z
  .string()
  .regex(new RegExp(`^(?:(?:${FIXED_COLUMNS.join("|")})$|attribute:)`))
  .describe(
    `${FIXED_COLUMNS.join(", ")}, or attribute:<name> for one of the layer's attributes, in its own letter case. ` +
      "In degrees, north is the latitude and east the longitude.",
  );

const condition = z
  .string()
  .max(255)
  .describe(
    "A text to find anywhere in the cell, or a comparison: =12, >12.5, <=3, 10..20. A bare = finds empty cells.",
  );

const featureQuery = z.strictObject({
  search: z.string().max(255).optional(),
  filters: z
    .array(z.strictObject({ column: columnKey, condition }))
    .max(100)
    .optional(),
  sort: z.strictObject({ column: columnKey, descending: z.boolean() }).optional(),
}) satisfies z.ZodType<FeatureQuery>;

export const exportRequest = z.strictObject({
  projectId: id,
  /** The file's name, without its extension. */
  name,
  /** An id in the format registry. */
  format: z.string().max(40),
  layers: z
    .array(z.strictObject({ versionId: id, query: featureQuery.optional(), featureIds: z.array(featureId).optional() }))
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
