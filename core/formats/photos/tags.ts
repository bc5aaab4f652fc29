import type { Source } from "#core/formats/io.ts";
import { frameIn } from "#core/formats/picture-size.ts";
import { damaged } from "#core/formats/vector/binary.ts";
import { bytesOf } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Size } from "./lens.ts";
import { PHOTO_LIMITS } from "./poses.ts";

/** What a photo says of itself. Its size is that of its pixels as they are stored. */
export interface Tags extends Size {
  exif: Record<string, unknown>;
  /** DJI's XMP, by names in lower case. */
  dji: Record<string, string>;
  /** It is a GeoTIFF, and so a map. */
  isMap: boolean;
}

const START_BYTES = 2 ** 17;

async function frameOf(source: Source) {
  for (let length = START_BYTES; ; length *= 4) {
    const frame = frameIn(await source.read(0, Math.min(length, source.size)));
    if (frame || length >= source.size) return frame;
  }
}

/** GDAL's names, where exifr has others. */
const RENAMED: Record<string, string> = {
  FocalLengthIn35mmFilm: "FocalLengthIn35mmFormat",
  PixelXDimension: "ExifImageWidth",
  PixelYDimension: "ExifImageHeight",
};

/** GDAL keeps a converted photo's EXIF as text, with each fraction in brackets. */
function exifInGdal(text: string): Tags["exif"] {
  const items = [...text.matchAll(/<Item name="EXIF_(\w+)">([^<]*)</g)].map(([, name, value]) => {
    const numbers = value!.replaceAll(/[()]/g, "").trim().split(/\s+/).map(Number);
    const isText = !value || numbers.some(Number.isNaN);
    return [RENAMED[name!] ?? name, isText ? value : numbers.length > 1 ? numbers : numbers[0]];
  });
  return Object.fromEntries(items);
}

/** Editors rewrite attributes as elements. */
function djiIn(text: string): Tags["dji"] {
  const found = text.matchAll(/[\s<]drone-dji:(\w+)(?:\s*=\s*["']([^"']*)|>([^<]*))/g);
  return Object.fromEntries(
    [...found].map(([, name, quoted, held]) => [name!.toLowerCase(), (quoted ?? held!).trim()]),
  );
}

async function exifOf(bytes: Uint8Array): Promise<Tags["exif"]> {
  const { default: exifr } = await import("exifr");
  const options = { xmp: { parse: false }, translateValues: false, reviveValues: false };
  // Broken metadata leaves a photo that can still be given a pose.
  return (await exifr.parse(bytes, options).catch(() => undefined)) ?? {};
}

const GDAL_METADATA = 42_112;
const GEO_TAGS = ["ModelTiepoint", "ModelTransformation"] as const;

async function tiffTagsOf(source: Source): Promise<Tags> {
  const { openTiff } = await import("#core/formats/geotiff/open.ts");
  const image = await (await openTiff(source)).getImage();
  const [size, directory] = [{ width: image.getWidth(), height: image.getHeight() }, image.getFileDirectory()];
  if (GEO_TAGS.some((tag) => directory.hasTag(tag))) return { ...size, exif: {}, dji: {}, isMap: true };
  const own = await exifOf(await bytesOf(source, PHOTO_LIMITS.photoBytes));
  const gdal = directory.hasTag(GDAL_METADATA) ? String(await directory.loadValue(GDAL_METADATA)) : "";
  return {
    ...size,
    exif: { ...exifInGdal(gdal), ...own },
    dji: djiIn(typeof own.xmp === "string" ? own.xmp : ""),
    isMap: false,
  };
}

async function jpegTagsOf(source: Source): Promise<Tags> {
  const { head, width, height } = (await frameOf(source))!;
  return { width, height, exif: await exifOf(head), dji: djiIn(new TextDecoder().decode(head)), isMap: false };
}

/** Of a JPEG or a TIFF, whatever its name says. */
export async function readTags(source: Source): Promise<Tags> {
  try {
    const [first, second] = await source.read(0, 2);
    const tags = await (first === 0xff && second === 0xd8 ? jpegTagsOf(source) : tiffTagsOf(source));
    if (tags.width > 0 && tags.height > 0) return tags;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw damaged(source.name);
}

/** A scan, a texture or a map has neither a lens nor a place. */
export const isFromCamera = ({ exif, dji }: Tags): boolean =>
  Boolean(exif.FocalLength ?? exif.GPSLatitude) || Object.keys(dji).length > 0;
