import type { Lens } from "#core/survey/photos/task.ts";
import { plainLens, soundLens } from "./lens.ts";
import type { Tags } from "./tags.ts";

/** Of the focal length, as a share of it. A nominal one's also stands for the distortion that is not known. */
const SIGMA = { calibrated: 0.003, dewarped: 0.01, nominal: 0.04 };
/** By FocalPlaneResolutionUnit. */
const MILLIMETRES: Record<number, number> = { 2: 25.4, 3: 10, 4: 1, 5: 0.001 };
const FILM_DIAGONAL = Math.hypot(36, 24);

export const isNominal = ({ sigma }: Lens): boolean => sigma === SIGMA.nominal;

/** The size that the camera wrote, which an editor may have left standing. */
const writtenSizeOf = ({ exif, width, height }: Tags) => ({
  width: Number(exif.ExifImageWidth) || width,
  height: Number(exif.ExifImageHeight) || height,
});

function djiLensOf(tags: Tags): Lens | null {
  const { dewarpdata = "", dewarpflag, calibratedfocallength, ...dji } = tags.dji;
  // The designed centre is the middle of the sensor, so it gives the size even where an editor has rewritten the EXIF.
  const [width, height] = [dji.calibratedopticalcenterx, dji.calibratedopticalcentery].map((half) => 2 * Number(half));
  const written = writtenSizeOf(tags);
  const isWritten = !(width! > 0 && height! > 0) || Math.abs(width! / written.width - 1) < 0.02;
  const size = isWritten ? written : { width: Math.round(width!), height: Math.round(height!) };
  const numbers = dewarpdata.replace(/^.*;/, "").split(",").map(Number);
  const [fx = NaN, fy = NaN, right = NaN, down = NaN, k1 = NaN, k2 = NaN, p1 = NaN, p2 = NaN, k3 = NaN] = numbers;
  if (Number(dewarpflag) === 1) return soundLens(plainLens(size, Number(calibratedfocallength) || fx, SIGMA.dewarped));
  const plain = plainLens(size, fx, SIGMA.calibrated);
  return (
    soundLens({ ...plain, fy, cx: plain.cx + right, cy: plain.cy + down, k1, k2, k3, p1, p2 }) ??
    soundLens(plainLens(size, Number(calibratedfocallength), SIGMA.nominal))
  );
}

function nominalLensOf(tags: Tags): Lens | null {
  const [{ exif }, size] = [tags, writtenSizeOf(tags)];
  const [long, short] = [Math.max(size.width, size.height), Math.min(size.width, size.height)];
  // A wide frame is cut from a 4:3 sensor, whose diagonal the equivalent length refers to.
  const diagonal = Math.hypot(long, long > 1.6 * short ? 0.75 * long : short);
  const byFilm = (Number(exif.FocalLengthIn35mmFormat) * diagonal) / FILM_DIAGONAL;
  const perMillimetre = Number(exif.FocalPlaneXResolution) / MILLIMETRES[Number(exif.FocalPlaneResolutionUnit ?? 2)]!;
  return soundLens(plainLens(size, byFilm || Number(exif.FocalLength) * perMillimetre, SIGMA.nominal));
}

/** For the size that the camera took, which the photo may no longer have. */
export const ownLensOf = (tags: Tags): Lens | null => djiLensOf(tags) ?? nominalLensOf(tags);
