import type { GeoTIFF, GeoTIFFImage } from "geotiff";
import type { Source } from "#core/formats/io.ts";
import { extensionOf, stemOf } from "#core/formats/parts.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { VectorLayer, VectorReader } from "#core/formats/vector-reader.ts";
import { cutShort, damaged } from "#core/formats/vector/binary.ts";
import { statedSystem } from "#core/formats/vector/stated-system.ts";
import { companionText } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { type Bulk, drawBulk } from "#core/survey/bulk/bulk.ts";
import type { Box } from "#core/survey/bulk/manifest.ts";
import { packRaster } from "#core/survey/bulk/pyramid.ts";
import { outlineOfRaster, spotOfPixel } from "#core/survey/bulk/raster.ts";
import { type GeoKeys, geoKeysOf, KEY, systemOfKeys } from "./geo-keys.ts";
import { imagesOf, openTiff } from "./open.ts";
import { pixelsOf } from "./pixels.ts";

const PIXEL_IS_POINT = 2;
/** NewSubfileType of a mask at full size. */
const MASK = 4;
/** None, LZW, JPEG, Deflate twice, PackBits, LERC and Zstandard. */
const COMPRESSIONS = [1, 5, 7, 8, 32_946, 32_773, 34_887, 50_000];
const UNIT_NAMES: [RegExp, LengthUnit][] = [
  [/^(?:m|met(?:re|er)s?)$/i, "metre"],
  [/^(?:us survey foot|us-ft|ftus)$/i, "us-foot"],
  [/^(?:foot|feet|ft)$/i, "foot"],
];

/** From the middle of the first pixel to its corner. */
function fromCorner(affine: Box): Box {
  const { east, north } = spotOfPixel(affine, -0.5, -0.5);
  return affine.with(0, east).with(3, north) as Box;
}

function affineOf(image: GeoTIFFImage, keys: GeoKeys): Box | undefined {
  const directory = image.getFileDirectory();
  const [tie, scale, matrix] = (["ModelTiepoint", "ModelPixelScale", "ModelTransformation"] as const).map((tag) =>
    directory.getValue(tag),
  );
  const affine = matrix
    ? [3, 0, 1, 7, 4, 5].map((at) => matrix[at]!)
    : tie && scale && [tie[3]! - tie[0]! * scale[0]!, scale[0]!, 0, tie[4]! + tie[1]! * scale[1]!, 0, -scale[1]!];
  return affine && (keys.get(KEY.rasterType) === PIXEL_IS_POINT ? fromCorner(affine as Box) : (affine as Box));
}

/** Six numbers, whose last two are the middle of the first pixel. */
async function worldFileAffine(source: Source): Promise<Box> {
  const numbers = (await companionText(source)).trim().replaceAll(",", ".").split(/\s+/).map(Number);
  if (numbers.length !== 6 || numbers.some(Number.isNaN)) throw damaged(source.name);
  return fromCorner([4, 0, 2, 5, 1, 3].map((at) => numbers[at]!) as Box);
}

async function maskOf(tiff: GeoTIFF, width: number): Promise<GeoTIFFImage | undefined> {
  for await (const image of imagesOf(tiff)) {
    if (image.getFileDirectory().getValue("NewSubfileType") === MASK && image.getWidth() === width) return image;
  }
  return undefined;
}

async function checkLayout(image: GeoTIFFImage, { name, size }: Source): Promise<void> {
  const [directory, width, height] = [image.getFileDirectory(), image.getWidth(), image.getHeight()];
  const compression = directory.getValue("Compression") ?? 1;
  if (!COMPRESSIONS.includes(compression)) throw new Refusal("terrain.tiffCompression", { compression });
  // The decoder undoes a predictor in this machine's byte order, which would give false values.
  if (!image.littleEndian && ((await directory.loadValue("Predictor")) ?? 1) > 1 && image.getBitsPerSample() > 8)
    throw new Refusal("terrain.tiffByteOrder");
  const isLarge = width > READ_LIMITS.rasterWidth || width * height > READ_LIMITS.rasterPixels;
  if (isLarge)
    throw new Refusal("terrain.rasterTooLarge", { width: READ_LIMITS.rasterWidth, pixels: READ_LIMITS.rasterPixels });
  if (image.getTileWidth() * image.getTileHeight() * image.getBytesPerPixel() > READ_LIMITS.rasterBlockBytes)
    throw new Refusal("terrain.tiffOneStrip");
  const offsets = Array.from((await directory.loadValue(image.isTiled ? "TileOffsets" : "StripOffsets")) ?? []);
  const lengths = Array.from((await directory.loadValue(image.isTiled ? "TileByteCounts" : "StripByteCounts")) ?? []);
  if (offsets.some((offset, at) => Number(offset) + Number(lengths[at]) > size)) throw cutShort(name);
}

async function isPhoto(source: Source): Promise<boolean> {
  const { isFromCamera, readTags } = await import("#core/formats/photos/tags.ts");
  return readTags(source).then(isFromCamera, () => false);
}

async function layerOf(source: Source, beside: Source[]): Promise<VectorLayer> {
  const sidecar = (...extensions: string[]) =>
    beside.find(
      ({ name }) =>
        stemOf(name).toLowerCase() === stemOf(source.name).toLowerCase() && extensions.includes(extensionOf(name)),
    );
  const tiff = await openTiff(source);
  const image = await tiff.getImage();
  const [directory, width, height] = [image.getFileDirectory(), image.getWidth(), image.getHeight()];
  const keys = geoKeysOf(
    directory.getValue("GeoKeyDirectory") ?? [],
    directory.getValue("GeoDoubleParams"),
    directory.getValue("GeoAsciiParams"),
  );
  const worldFile = sidecar("tfw", "tifw", "tiffw", "wld");
  const affine = affineOf(image, keys) ?? (worldFile && (await worldFileAffine(worldFile)));
  if (!affine && (await isPhoto(source))) throw new Refusal("poses.isPhoto");
  await checkLayout(image, source);
  if (!affine) throw new Refusal("terrain.noGeoreference", { file: `${stemOf(source.name)}.tfw` });
  if (
    !affine.every((value) => Math.abs(value) < READ_LIMITS.coordinate) ||
    affine[1] * affine[5] === affine[2] * affine[4]
  )
    throw damaged(source.name);
  const mask = await maskOf(tiff, width);
  if (mask) await checkLayout(mask, source);
  const pixels = await pixelsOf(image, mask, keys.has(KEY.vertical));
  if (!pixels) throw new Refusal("terrain.tiffColours");

  const [own, prj] = [await systemOfKeys(keys), sidecar("prj")];
  const stated = own.system ? own : { ...own, ...(await statedSystem(prj && (await companionText(prj)))) };
  const heightUnit = UNIT_NAMES.find(([name]) => name.test(pixels.unitName.trim()))?.[1] ?? stated.heightUnit;
  const bulk: Bulk = {
    kind: "raster",
    size: width * height,
    async pack(packing, heightScale = 1) {
      const refuse = () => Promise.reject(damaged(source.name));
      const readRows = await pixels.rowReader(heightScale).catch(refuse);
      const guarded: typeof readRows = (...rows) => readRows(...rows).catch(refuse);
      return packRaster({ content: pixels.content, affine, width, height, readRows: guarded }, packing);
    },
  };
  const table = drawBulk({ outline: outlineOfRaster(affine, width, height) });
  return { ...stated, heightUnit: pixels.content === "heights" ? heightUnit : undefined, table, bulk };
}

export const read: VectorReader = async ({ sources: [source, ...beside], packed = [] }) => {
  const layer = await layerOf(source, [...beside, ...packed]).catch((error: unknown) => {
    throw error instanceof Refusal ? error : damaged(source.name);
  });
  return { settings: {}, layers: [layer], skipped: 0, notes: [] };
};
