import { z } from "zod";
import { coordinateSystem } from "#core/geodesy/system-schema.ts";
import { LEAST_PLOT_SCALE, MOST_PLOT_SCALE } from "#core/survey/plot.ts";
import { roadSchema } from "#core/survey/road/road-file.ts";
import { id, timestamp } from "./common.ts";
import { tableLayout } from "./imports.ts";

export const roadName = z.string().trim().min(1).max(240);

export const roadUse = z.object({
  id,
  name: z.string(),
  layerId: id.describe("The road's layer in that project."),
  trashed: z.boolean(),
});
export type RoadUse = z.infer<typeof roadUse>;

/** A road is a file in the roads' folder, and has that file's id and versions. */
export const roadInfo = z.object({
  id,
  spaceId: id,
  folderId: id,
  name: z.string(),
  versionId: id,
  versionNumber: z.int(),
  updatedAt: timestamp,
  projects: z.array(roadUse),
});
export type RoadInfo = z.infer<typeof roadInfo>;

export const savedRoad = roadInfo.extend({ road: roadSchema });

const length = z.number().min(-1e6).max(1e6);
const station = z.strictObject({
  value: z.number(),
  stretch: z
    .int()
    .positive()
    .optional()
    .describe("For a station that occurs twice: 1 before the first equation, 2 after it."),
});

const common = { versionId: id.optional().describe("Left out: the newest.") };
const layered = {
  ...common,
  format: z.string().max(40).describe("An id in the format registry."),
  system: coordinateSystem.optional(),
};

export const roadExport = z.discriminatedUnion("content", [
  z.strictObject({ ...common, content: z.enum(["road", "curves"]) }),
  z.strictObject({
    ...layered,
    content: z.literal("alignment"),
    interval: length.min(0.001).optional(),
    scale: z.number().min(LEAST_PLOT_SCALE).max(MOST_PLOT_SCALE).optional(),
  }),
  z.strictObject({
    ...layered,
    content: z.literal("stakes"),
    layout: tableLayout.partial().optional(),
    interval: length.min(0.001),
    offsets: z.array(length).max(100).describe("Positive to the right."),
    edges: z.boolean().optional(),
    mainPoints: z.boolean().optional(),
    from: station.optional(),
    to: station.optional(),
    surfaceVersionId: id.optional().describe("Of a surface layer, which then gives the heights."),
    depth: length.min(0).optional(),
    slope: z.enum(["cut", "fill"]).optional(),
  }),
]);
export type RoadExportRequest = z.infer<typeof roadExport>;
