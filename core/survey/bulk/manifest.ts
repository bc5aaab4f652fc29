import { z } from "zod";
import { Refusal } from "#core/geodesy/refusal.ts";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import { photoTask } from "#core/survey/photos/task.ts";
import { box, common, MANIFEST_VERSION, matrix, range, type Span, span, storedNote, triple, whole } from "./shapes.ts";

// A cloud, a raster, a mesh or a task of photos is stored as a manifest, and one run of bytes that is read in spans.

export { type Box, MANIFEST_VERSION, type Span, storedNote, type Triple } from "./shapes.ts";

const number = z.number();

/** Children come after their parent in the list, whose first node is the root. */
const treeOf = <Node extends z.ZodType<{ children: number[] }>>(node: Node) =>
  z
    .array(node)
    .min(1)
    .refine((nodes) => {
      const children = nodes.flatMap(({ children: own }, at) =>
        own.map((child) => (child > at && child < nodes.length ? child : -1)),
      );
      return !children.includes(-1) && new Set(children).size === children.length;
    });

const cloud = z.object({
  ...common,
  kind: z.literal("cloud"),
  count: whole,
  scale: triple,
  offset: triple,
  hasColour: z.boolean(),
  /** Without the few most extreme, which would flatten a colour ramp. */
  heights: range,
  intensities: range,
  classes: z.array(range),
  /** Each point is in one node. A node's `spacing` is about that of its points, in the unit of the heights. */
  nodes: treeOf(z.object({ span, box, spacing: number, children: z.array(whole) })),
});
export type CloudManifest = z.infer<typeof cloud>;

const source = z.object({ name: z.string(), version: whole });

/** All that a volume's report says. Lengths are in `unit`. */
const volumeRecord = z.object({
  surface: source,
  base: z.union([source, number, z.literal("toe")]),
  unit: z.enum(LENGTH_UNITS).nullable(),
  system: z.string().nullable(),
  /** Tonnes in a cubic metre. */
  density: number.optional(),
  quantities: z.array(
    z.object({
      name: z.string(),
      cut: number,
      fill: number,
      area: number,
      cutArea: number,
      fillArea: number,
      wholeArea: number,
    }),
  ),
  /** Each boundary's rings, of east and north. */
  rings: z.array(z.array(z.array(range))),
  notes: z.array(storedNote),
  madeAt: z.string(),
});
export type VolumeRecord = z.infer<typeof volumeRecord>;

const raster = z.object({
  ...common,
  kind: z.literal("raster"),
  /** `depths` are a surface less its base. */
  content: z.enum(["picture", "heights", "depths"]),
  /** From a pixel's corner to the grid, in GDAL's order: east, its steps by column and by row, and north with its steps. */
  affine: box,
  tile: z.int().min(16).max(1024),
  /** The full size first, and each half the one before. Tiles run row by row, and an empty one is null. */
  levels: z.array(z.object({ width: whole, height: whole, tiles: z.array(span.nullable()) })).min(1),
  range,
  volume: volumeRecord.optional(),
});
export type RasterManifest = z.infer<typeof raster>;

const mesh = z.object({
  ...common,
  kind: z.literal("mesh"),
  /** Geocentric metres on WGS 84, or else numbers that `matrix` takes to the layer's grid. */
  isGeocentric: z.boolean(),
  matrix,
  /** Each span is a GLB that needs no other file. `matrix` takes its scene to the model's numbers, in which `box` is. */
  nodes: treeOf(
    z.object({ span: span.nullable(), matrix, box, error: number, adds: z.boolean(), children: z.array(whole) }),
  ),
});
export type MeshManifest = z.infer<typeof mesh>;

const manifest = z.discriminatedUnion("kind", [cloud, raster, mesh, photoTask]);
export type Manifest = z.infer<typeof manifest>;

export type ReadSpan = (span: Span) => Promise<Uint8Array>;

export interface Pack<Kind extends Manifest = Manifest> {
  manifest: Kind;
  read: ReadSpan;
}

export function parseManifest(bytes: Uint8Array): Manifest {
  let saved: { version?: unknown };
  try {
    saved = { ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    throw new Refusal("terrain.packDamaged");
  }
  const { data } = manifest.safeParse(saved);
  if (data) return data;
  throw new Refusal(Number(saved.version) > MANIFEST_VERSION ? "layerFormatNewer" : "terrain.packDamaged");
}
