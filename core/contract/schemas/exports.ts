import { z } from "zod";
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
