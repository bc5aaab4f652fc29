import { z } from "zod";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { common, span, storedNote, triple } from "#core/survey/bulk/shapes.ts";

const number = z.number();
const size = z.int().positive();
const spread = number.min(0);

/** Brown and Conrady's, as OpenCV has it, in the pixels of the photo as it is stored. (0, 0) is the middle of the top left one. */
export const lensSchema = z.object({
  width: size,
  height: size,
  fx: number.positive(),
  fy: number.positive(),
  cx: number,
  cy: number,
  k1: number,
  k2: number,
  k3: number,
  p1: number,
  p2: number,
  /** Of the focal length, as a share of it. */
  sigma: spread,
});
export type Lens = z.infer<typeof lensSchema>;

const POSE_SOURCES = ["none", "exif", "mrk", "table", "opensfm", "colmap", "rebuild"] as const;

const photo = z.object({
  /** No two in a task are alike. */
  name: z.string(),
  /** `2024-05-03T10:15:00`, by the camera's clock. */
  time: z.string().nullable(),
  source: z.enum(POSE_SOURCES),
  /** Its place among the task's lenses. */
  lens: z.int().min(0).nullable(),
  /** Of the lens's centre, in the task's grid. */
  position: triple.nullable(),
  /** Row by row, from the camera's axes (x right, y down, z forward) to the grid's east, north and up. */
  rotation: z.array(number).length(9).nullable(),
  /** One standard deviation: along each axis in plan and in height, in the grid's unit, and about each axis in degrees. */
  sigma: z.object({ plan: spread, height: spread, angle: spread }),
  /** About how far off the scene is, along the line of sight. */
  depth: number.positive().nullable(),
  /** Null where only its pose is known. `original` and `shown` name parts of the layer, and `thumbnail` is a JPEG in its data. */
  picture: z.object({ width: size, height: size, original: z.string(), shown: z.string(), thumbnail: span }).nullable(),
});
export type Photo = z.infer<typeof photo>;

const residual = z.object({ name: z.string(), miss: triple, isUsed: z.boolean() });

/** Lengths are in the grid's unit. A miss is the rebuilt place less the given one. */
const rebuilding = z.object({
  madeAt: z.string(),
  oriented: z.int(),
  tiePoints: z.int(),
  /** The mean, in pixels. */
  reprojection: number,
  cameras: z.array(residual),
  control: z.array(residual),
  /** The sparse cloud's layer. A restored archive has other ids, and finds it by name. */
  cloud: z.object({ id: z.string(), name: z.string() }).nullable(),
});
export type Rebuilding = z.infer<typeof rebuilding>;

/** Parts whose names begin so are photos, which are too many to sign addresses for and are not a visitor's to have. */
export const PHOTO_PART = "photo-";

export const photoTask = z.object({
  ...common,
  kind: z.literal("photos"),
  /** Measured points know their task by it. It stays through every version. */
  key: z.string().regex(/^\w+$/),
  /** Changes whenever the poses do, so that a point can tell that it was measured with others. */
  stamp: z.string().regex(/^\w+$/),
  /** Null where the layer is on a grid, which is then the task's. For one in degrees, see `gridOfTask`. */
  meridian: number.nullable(),
  lenses: z.array(lensSchema),
  photos: z.array(photo),
  /** One standard deviation of the error that all the poses have in common, which no number of photos lessens. */
  sharedSigma: z.object({ plan: spread, height: spread }),
  notes: z.array(storedNote),
  rebuilding: rebuilding.optional(),
});
export type PhotoTask = z.infer<typeof photoTask>;

/**
 * What the poses are in. Photos in degrees get a grid that is true to scale along their own meridian, since rays meet
 * rightly only where lengths in plan and in height agree.
 */
export function gridOfTask({ meridian }: Pick<PhotoTask, "meridian">, system: CoordinateSystem | null) {
  if (meridian === null || !system) return { system };
  const projection = system.projection.replace(
    /\+proj=\w+/,
    `+proj=tmerc +lat_0=0 +lon_0=${meridian} +k=1 +x_0=0 +y_0=0`,
  );
  return { system: { ...system, kind: "projected" as const, epsg: null, projection } };
}
