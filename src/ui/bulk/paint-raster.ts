import type { Layer } from "#core/contract/schemas/layers.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { METRES_PER_DEGREE } from "#core/survey/bulk/cloud.ts";
import type { RasterManifest } from "#core/survey/bulk/manifest.ts";
import { spotOfPixel } from "#core/survey/bulk/raster.ts";
import type { Bounds } from "#core/survey/features.ts";
import { heightTileOf, type OpenPack } from "#src/state/packs.ts";
import { shadeHeights } from "./shading.ts";

type Pixel = [x: number, y: number];

/** Where a raster is painted: the map, or a texture in 3D. */
export interface Sheet {
  context: CanvasRenderingContext2D;
  box: Bounds;
  /** From the raster's own coordinates. NaN where it has no place. */
  pixelOf: (spot: Spot) => Pixel;
}

/** A tile is drawn in cells, each so small that a straight stretch of it strays by less than this many pixels. */
const MOST_BEND = 0.2;
const MOST_TILES = 120;

function sidesOf(
  { affine: [, a, b, north, c, d] }: RasterManifest,
  { version }: Layer,
  level: number,
): [number, number] {
  const up =
    version.coordinates === "geographic"
      ? METRES_PER_DEGREE / METRES_PER_UNIT[version.placement?.system.unit ?? "metre"]
      : 1;
  const across = up === 1 ? 1 : up * Math.cos(north * RADIANS_PER_DEGREE);
  return [Math.hypot(a * across, c * up) * 2 ** level, Math.hypot(b * across, d * up) * 2 ** level];
}

function pictureOf(pack: OpenPack<RasterManifest>, layer: Layer, level: number, nth: number): Promise<ImageBitmap> {
  const { manifest } = pack;
  const plain = manifest.content === "heights" && layer.style.shading === "colour" ? layer.style.colour : undefined;
  return pack.kept(`picture ${level} ${nth} ${plain}`, async () =>
    createImageBitmap(
      manifest.content === "picture"
        ? new Blob([await pack.read(manifest.levels[level]!.tiles[nth]!)])
        : shadeHeights(
            (await heightTileOf(pack, level, nth))!,
            { ...manifest, width: manifest.tile },
            sidesOf(manifest, layer, level),
            plain,
          ),
    ),
  );
}

/** A rectangle of one level's pixels, with where its corners and its middle fall. */
function cellOf(
  { affine }: RasterManifest,
  { pixelOf, box }: Sheet,
  level: number,
  [left, top, right, bottom]: Bounds,
) {
  const at = (across: number, down: number) =>
    pixelOf(
      spotOfPixel(affine, (left + across * (right - left)) * 2 ** level, (top + down * (bottom - top)) * 2 ** level),
    );
  const pixels = [at(0, 0), at(1, 0), at(0, 1), at(1, 1), at(0.5, 0.5)] as const;
  const [origin, along, down, , middle] = pixels;
  const bend = Math.hypot(middle[0] - (along[0] + down[0]) / 2, middle[1] - (along[1] + down[1]) / 2);
  const known = pixels.filter(([x, y]) => Number.isFinite(x + y));
  const isSeen = [0, 1].every((axis) => {
    const values = known.map((pixel) => pixel[axis]!);
    return Math.min(...values) - 2 * (bend || 0) < box[axis + 2]! && Math.max(...values) + 2 * (bend || 0) > box[axis]!;
  });
  const [width, height] = [along, down].map(([x, y]) => Math.hypot(x - origin[0], y - origin[1])) as Pixel;
  return {
    origin,
    along,
    down,
    bend,
    isSeen,
    width,
    height,
    zoom: Math.max(width / (right - left), height / (bottom - top)),
  };
}

/** Reprojects the tiles of the level that suits the sheet. Returns how many it drew. */
export async function paintRaster(sheet: Sheet, pack: OpenPack<RasterManifest>, layer: Layer): Promise<number> {
  const [{ manifest }, { context }] = [pack, sheet];
  const { tile, levels } = manifest;
  const sharpness = context.getTransform().a;
  const chosen: { level: number; nth: number; rectangle: Bounds }[] = [];
  function choose(level: number, column: number, row: number): void {
    const { width, height, tiles } = levels[level]!;
    // An overview's last pixel may reach past the raster's edge.
    const [right, bottom] = [levels[0]!.width / 2 ** level, levels[0]!.height / 2 ** level];
    const rectangle: Bounds = [
      column * tile,
      row * tile,
      Math.min((column + 1) * tile, right),
      Math.min((row + 1) * tile, bottom),
    ];
    const nth = row * Math.ceil(width / tile) + column;
    if (column * tile >= width || row * tile >= height || !tiles[nth] || chosen.length >= MOST_TILES) return;
    const { isSeen, zoom } = cellOf(manifest, sheet, level, rectangle);
    if (!isSeen) return;
    if (level === 0 || zoom * sharpness <= 1.3) chosen.push({ level, nth, rectangle });
    else for (const quarter of [0, 1, 2, 3]) choose(level - 1, 2 * column + (quarter & 1), 2 * row + (quarter >> 1));
  }
  choose(levels.length - 1, 0, 0);
  const pictures = await Promise.all(chosen.map(({ level, nth }) => pictureOf(pack, layer, level, nth)));

  function draw(picture: ImageBitmap, level: number, whole: Bounds, rectangle: Bounds, depth: number): void {
    const [left, top, right, bottom] = rectangle;
    const {
      origin: [x, y],
      along,
      down,
      bend,
      isSeen,
      width,
      height,
    } = cellOf(manifest, sheet, level, rectangle);
    if (!isSeen) return;
    if (!(bend <= MOST_BEND) && depth < 12) {
      const [middle, centre] = [(left + right) / 2, (top + bottom) / 2];
      const quarters: Bounds[] = [
        [left, top, middle, centre],
        [middle, top, right, centre],
        [left, centre, middle, bottom],
        [middle, centre, right, bottom],
      ];
      // Where a corner has no place there is no end to dividing.
      for (const quarter of Number.isNaN(bend) && depth > 3 ? [] : quarters)
        draw(picture, level, whole, quarter, depth + 1);
      return;
    }
    context.save();
    context.globalAlpha = layer.style.opacity ?? 1;
    context.transform(along[0] - x, along[1] - y, down[0] - x, down[1] - y, x, y);
    // Cells overlap a little, or the ground would show between them.
    const [wider, deeper] = [0.4 / width, 0.4 / height].map((share) =>
      context.globalAlpha < 1 ? share / 4 : share,
    ) as Pixel;
    context.drawImage(
      picture,
      left - whole[0],
      top - whole[1],
      right - left,
      bottom - top,
      -wider,
      -deeper,
      1 + 2 * wider,
      1 + 2 * deeper,
    );
    context.restore();
  }
  for (const [at, { level, rectangle }] of chosen.entries()) draw(pictures[at]!, level, rectangle, rectangle, 0);
  return chosen.length;
}
