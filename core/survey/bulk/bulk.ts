import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED, EXACT, type FeatureTable } from "#core/survey/features.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import type { Photo } from "#core/survey/photos/task.ts";
import type { Box, Manifest, Span } from "./manifest.ts";

/** Bytes that are only ever added to. */
export interface Shelf {
  add: (bytes: Uint8Array) => Promise<Span>;
  /** `into` is of the span's length, and saves making a buffer. */
  read: (span: Span, into?: Uint8Array) => Promise<Uint8Array>;
}

/** What packing needs of its machine. */
export interface Packing {
  /** Adds to the stored bytes. */
  add: Shelf["add"];
  /** Room on a disk, for what does not fit in memory. */
  scratch: Shelf;
  /** Red, green, blue and alpha, to a picture that browsers read. */
  encodePicture: (pixels: Uint8Array, width: number, height: number) => Promise<Uint8Array>;
  /** Stores a task's photo beside the bytes. Null for one that cannot be decoded. */
  keepPhoto?: (name: string, bytes: Uint8Array) => Promise<Photo["picture"]>;
  onProgress?: (fraction: number) => void;
}

/** A cloud, a raster or a mesh that has been looked at. It may be far larger than memory, so it is read only as it is packed. */
export interface Bulk {
  kind: Manifest["kind"];
  /** Of points, pixels, triangles or tiles. */
  size: number;
  /** It has no georeference, and its numbers are too small to be a grid's. */
  isLoose?: boolean;
  pack: (packing: Packing, heightScale?: number) => Promise<Manifest>;
}

export const outlineOfBox = ([west, south, , east, north]: Box): Manifest["outline"] => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];

export const emptyBox = (): Box => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

export function widen(box: Box, x: number, y: number, z: number): void {
  if (x < box[0]) box[0] = x;
  if (y < box[1]) box[1] = y;
  if (z < box[2]) box[2] = z;
  if (x > box[3]) box[3] = x;
  if (y > box[4]) box[4] = y;
  if (z > box[5]) box[5] = z;
}

/** Its picture among features: its outline, a volume's named boundaries, or a task's cameras. */
export function drawBulk(manifest: Pick<Manifest, "outline"> | Manifest): FeatureTable {
  if ("photos" in manifest) return drawPhotos(manifest);
  const builder = new FeatureTableBuilder([]);
  const volume = "volume" in manifest && manifest.volume?.rings.length ? manifest.volume : undefined;
  for (const [nth, rings] of (volume?.rings ?? [[manifest.outline]]).entries()) {
    for (const [at, ring] of rings.entries()) {
      for (const [east, north] of ring) builder.addVertex(north, east, NaN, EXACT, EXACT, COMPUTED, 0);
      builder.endFeature("line", at === 0 ? (volume?.quantities[nth]?.name ?? "") : "", "", [], {
        weight: volume ? 0.35 : 0.13,
      });
    }
  }
  return builder.finish();
}
