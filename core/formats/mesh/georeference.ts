import type { Source } from "#core/formats/io.ts";
import { damaged } from "#core/formats/vector/binary.ts";
import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { companionText } from "#core/formats/vector/text.ts";
import { asEllipsoidal } from "#core/geodesy/geoid.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { outlineOfBox } from "#core/survey/bulk/bulk.ts";
import { geodeticOf, levelFrameAt } from "#core/survey/bulk/geocentric.ts";
import type { Box, Manifest, Triple } from "#core/survey/bulk/manifest.ts";
import { boxAround, cornersOf, type Matrix, middleOf, product, translation } from "#core/survey/bulk/matrix.ts";
import type { Companions } from "./companions.ts";

export const ON_EARTH: Stated = { system: asEllipsoidal(WGS84) };

/** A grid's numbers can be as far from zero as the Earth's surface is, but then the third is a mere height. */
export function isGeocentric(box: Box): boolean {
  const middle = middleOf(box);
  return Math.abs(geodeticOf(middle)[2]) < 20_000 && Math.abs(middle[2]) > 9000;
}

export const earthOutlineOf = (box: Box): Manifest["outline"] =>
  outlineOfBox(boxAround(cornersOf(box).map(geodeticOf)));

function shiftIn(text: string | undefined, { name }: Source): Matrix {
  // Where blanks divide the numbers, a comma within one is a decimal one.
  const words = (text ?? "").trim().split(/[,;]?\s+|;/);
  const numbers = (words.length > 1 ? words : words[0]!.split(",")).map((word) =>
    Number(word.replace(",", ".") || NaN),
  );
  const [east = NaN, north = NaN, height = 0] = numbers;
  if (numbers.length > 3 || !Number.isFinite(east + north + height)) throw damaged(name);
  return translation([east, north, height]);
}

/** The offset and the system that photogrammetry programs write beside a model. */
export async function georeferenceOf(files: Companions): Promise<{ matrix: Matrix; stated: Stated } | undefined> {
  // ContextCapture, DJI Terra and Metashape.
  const metadata = files.near(/^metadata\.xml$/);
  const xml = metadata && (await companionText(metadata));
  const [system, origin] = ["SRS", "SRSOrigin"].map((tag) =>
    new RegExp(`<${tag}>([^<]*)<`)
      .exec(xml ?? "")?.[1]
      ?.replaceAll("&quot;", '"')
      .trim(),
  );
  if (metadata && system) {
    const [, latitude, longitude] = /^ENU:\s*([-\d.]+),\s*([-\d.]+)/.exec(system) ?? [];
    const matrix = shiftIn(origin ?? "0 0 0", metadata);
    if (!latitude) return { matrix, stated: await statedSystem(system) };
    return {
      matrix: product(levelFrameAt([Number(longitude), Number(latitude), 0] as Triple), matrix),
      stated: ON_EARTH,
    };
  }
  const odm = files.near(/_geo\.txt$|^coords\.txt$/);
  const [, zone, half, offset] = /^WGS84 UTM (\d+)([NS])\s+(.*)/.exec(odm ? await companionText(odm) : "") ?? [];
  if (odm && zone)
    return {
      matrix: shiftIn(offset, odm),
      stated: await statedSystem(`EPSG:${(half === "N" ? 32_600 : 32_700) + Number(zone)}`),
    };
  const [pix4d, wkt] = [files.near(/_offset\.xyz$/), files.near(/_wkt\.prj$/)];
  return (
    pix4d && {
      matrix: shiftIn(await companionText(pix4d), pix4d),
      stated: await statedSystem(wkt && (await companionText(wkt))),
    }
  );
}
