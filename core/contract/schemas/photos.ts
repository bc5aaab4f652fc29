import { z } from "zod";
import { coordinateSystem } from "#core/geodesy/system-schema.ts";
import { MOST_MARKS, photoMark } from "#core/survey/photos/measured.ts";
import { id, name, note, timestamp } from "./common.ts";
import { featureId } from "./layers.ts";

export const photoTaskInfo = z.object({
  id: id.describe("That of its layer."),
  projectId: id,
  versionId: id,
  name: z.string(),
  photos: z.int(),
  oriented: z.int().describe("Those that can be measured in."),
  takenFrom: z.string().nullable().describe("By the camera's clock, with no zone."),
  takenTo: z.string().nullable(),
  isRebuilt: z.boolean(),
  createdAt: timestamp,
});
export type PhotoTaskInfo = z.infer<typeof photoTaskInfo>;

const POSE_FILE_KINDS = ["mrk", "opensfm", "colmap", "table", "zip"] as const;

export const photoSources = z.object({
  folders: z.array(z.object({ id, path: z.string(), photos: z.int() })).describe("Those with photos directly in them."),
  poseFiles: z.array(z.object({ id, folderId: id, path: z.string(), kind: z.enum(POSE_FILE_KINDS) })),
});
export type PhotoSources = z.infer<typeof photoSources>;

export const taskRequest = z.strictObject({
  projectId: id,
  name,
  folderId: id.optional().describe("Whose photos it is made of. Left out: those of `taskId`."),
  taskId: id.optional().describe("The task that gets them as a new version."),
  poseFileId: id.optional().describe("Left out: the photos' own EXIF and XMP."),
  system: coordinateSystem
    .nullable()
    .optional()
    .describe("Of a table's north and east, or of a COLMAP model. Left out: the project's, where the numbers suit it."),
});
export type TaskRequest = z.infer<typeof taskRequest>;

const marks = z.array(photoMark).min(1).max(MOST_MARKS).describe("(0, 0) is the middle of the top left pixel.");

export const rebuildRequest = z.strictObject({
  taskId: id,
  control: z
    .array(
      z.strictObject({ name: z.string().max(255), north: z.number(), east: z.number(), height: z.number(), marks }),
    )
    .max(200)
    .optional()
    .describe("Known points, in `system`, each marked in two photos or more."),
  system: coordinateSystem.nullable().optional().describe("Left out: the project's."),
});
export type RebuildRequest = z.infer<typeof rebuildRequest>;

/** A rebuild's progress says which stage it is in: each begins at its number. */
export const REBUILD_STAGES = { preparing: 0, features: 0.05, matching: 0.3, orienting: 0.6, tying: 0.9 } as const;

export const pointRequest = z.strictObject({
  taskId: id,
  marks,
  surfaceId: id.optional().describe("The layer of a surface or an elevation model, which one mark needs."),
});

export const measuredPoint = z.object({
  north: z.number(),
  east: z.number(),
  height: z.number(),
  sigmaPlan: z.number().describe("One standard deviation, in metres."),
  sigmaHeight: z.number(),
  angle: z.number(),
  residuals: z.array(photoMark).describe("Where the point falls less where it was marked."),
  system: coordinateSystem.nullable(),
  notes: z.array(note),
});

export const savedPoint = z.object({
  layerId: id,
  id: featureId,
  name: z.string(),
  code: z.string(),
  north: z.number(),
  east: z.number(),
  height: z.number().nullable(),
  marks,
  isOutdated: z.boolean().describe("It was measured with other poses than the task has now."),
});
