import { z } from "zod";
import { coordinateSystem } from "#core/geodesy/system-schema.ts";
import { KEEPS } from "#core/survey/surface/thin.ts";
import { id, note } from "./common.ts";
import { job } from "./files.ts";
import { featureId } from "./layers.ts";

const name = z.string().trim().min(1).max(255);
const length = z.number().min(0.001).max(1e6);
const height = z.number().min(-1e6).max(1e6);
const acceptsHeights = z.boolean().optional().describe("Go on though the heights are of different kinds.");

const areas = z
  .strictObject({
    versionId: id,
    ids: z.array(featureId).min(1).max(500).optional().describe("Left out: all its areas."),
  })
  .describe("Areas or closed lines of a layer version.");
export type AreasOfLayer = z.infer<typeof areas>;

/** Every id but `projectId` is that of a layer version. Lengths are in the unit of the surface. */
export const terrainRequest = z.discriminatedUnion("make", [
  z.strictObject({
    make: z.literal("surface"),
    projectId: id,
    name,
    sources: z.array(id).min(1).max(20),
    cell: length.optional(),
    keep: z.enum(KEEPS).optional(),
    classes: z.array(z.int().min(0).max(255)).max(256).optional().describe("Of a cloud. Left out: all but noise."),
    without: z
      .array(z.string().max(255))
      .max(1000)
      .optional()
      .describe("Codes that are not ground, in capitals and with no string number."),
    lines: z.enum(["breaklines", "faces", "ignored"]).optional(),
    longestEdge: length.optional(),
    boundaries: areas.optional(),
    exclusions: areas.optional(),
    acceptsHeights,
  }),
  z.strictObject({
    make: z.literal("contours"),
    projectId: id,
    name,
    surface: id,
    interval: length,
    letterSize: length.optional(),
  }),
  z.strictObject({
    make: z.literal("volume"),
    projectId: id,
    name,
    surface: id,
    base: z.union([id, height, z.literal("toe")]).describe("Another surface, a level, or each boundary's own toe."),
    boundaries: areas.optional(),
    density: z.number().positive().max(30).optional().describe("Tonnes in a cubic metre."),
    acceptsHeights,
  }),
  z.strictObject({
    make: z.literal("shift"),
    projectId: id,
    surface: id.describe("It must be the newest."),
    by: height,
  }),
  z.strictObject({
    make: z.literal("placement"),
    projectId: id,
    mesh: id.describe("It must be the newest."),
    matrix: z
      .array(z.number().min(-1e11).max(1e11))
      .length(16)
      .describe("From the model's numbers to east, north and height, column by column."),
    system: coordinateSystem.nullable(),
  }),
]);
export type TerrainRequest = z.infer<typeof terrainRequest>;

export const terrainRun = z.object({ id, job, failure: note.nullable(), layerId: id.nullable(), notes: z.array(note) });
export type TerrainRun = z.infer<typeof terrainRun>;

export const surfaceExport = z.strictObject({
  format: z.enum(["landxml", "dxf", "geotiff"]),
  cell: length.optional().describe("Of a GeoTIFF. Left out: about half the distance between the surface's points."),
});
export type SurfaceExport = z.infer<typeof surfaceExport>;
