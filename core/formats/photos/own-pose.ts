import { isOnGlobe } from "#core/formats/instruments/fields.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Photo } from "#core/survey/photos/task.ts";
import { ownLensOf } from "./own-lens.ts";
import { ASSUMED, type Shot } from "./poses.ts";
import { ofYawPitchRoll } from "./rotation.ts";
import type { Tags } from "./tags.ts";

/** A photo with what it says of itself: a position in degrees, and a rotation to true north. */
export interface OwnPhoto extends Required<Shot>, Pick<Photo, "time"> {
  width: number;
  height: number;
  isFixed: boolean;
  /** Each is the code of a note. */
  doubts: ("compassOnly" | "noHeight" | "upsideDown")[];
}

export const RTK_FIXED = 50;
/** In degrees. A compass is poor, and the pitch is only guessed. */
const COMPASS_ANGLE = 15;
const AIRFRAME_ANGLE = 5;
/** In metres, of a height that is not given and stands at zero. */
const UNKNOWN_HEIGHT = 1000;
/** By EXIF orientation. */
const ROLLS: Record<number, number> = { 3: 180, 6: 90, 8: -90 };

const numberOf = (value: unknown): number =>
  value === "" || value === null ? NaN : Number(ArrayBuffer.isView(value) ? (value as Uint8Array)[0] : value);
const firstOf = (...values: unknown[]): number => values.map(numberOf).find(Number.isFinite) ?? NaN;

function degreesOf(parts: unknown, side: unknown): number {
  const [degrees = NaN, minutes = 0, seconds = 0] = [parts].flat().map(numberOf);
  return (degrees + minutes / 60 + seconds / 3600) * (/^[SW]/i.test(String(side)) ? -1 : 1);
}

function placeOf({ exif, dji }: Tags): Triple | null {
  // EXIF rounds to 3 mm, and XMP to 1 mm.
  const latitude = firstOf(dji.gpslatitude, degreesOf(exif.GPSLatitude, exif.GPSLatitudeRef));
  const longitude = firstOf(dji.gpslongitude, dji.gpslongtitude, degreesOf(exif.GPSLongitude, exif.GPSLongitudeRef));
  const altitude = numberOf(exif.GPSAltitude) * (numberOf(exif.GPSAltitudeRef) === 1 ? -1 : 1);
  // A camera with no fix writes zeros.
  if (!isOnGlobe(latitude, longitude) || (latitude === 0 && longitude === 0)) return null;
  // XMP rounds heights to a centimetre, but is the one to trust where the two differ.
  const absolute = numberOf(dji.absolutealtitude);
  return [longitude, latitude, Math.abs(absolute - altitude) < 0.01 ? altitude : firstOf(absolute, altitude)];
}

function attitudeOf({ exif, dji }: Tags): { angles: Triple; sigma: number } | null {
  const angles = [dji.gimbalyawdegree, dji.gimbalpitchdegree, dji.gimbalrolldegree ?? 0].map(numberOf) as Triple;
  if (angles.every(Number.isFinite)) {
    const heading = numberOf(dji.flightyawdegree);
    // The smallest drones write zero for what their gimbals do not report.
    if (angles[0] !== 0 || dji.rtkflag || !(Math.abs(heading) > 3 * AIRFRAME_ANGLE))
      return { angles, sigma: ASSUMED.gimbalAngle };
    return angles[1] === 0 ? null : { angles: [heading, angles[1], angles[2]], sigma: AIRFRAME_ANGLE };
  }
  const direction = numberOf(exif.GPSImgDirection);
  const roll = ROLLS[numberOf(exif.Orientation)] ?? 0;
  return Number.isFinite(direction) ? { angles: [direction, 0, roll], sigma: COMPASS_ANGLE } : null;
}

/** In metres, from a receiver's status and its own deviations, which are believed only so far. */
export function sigmaOfFix(flag: number, [north, east, up]: number[]): { plan: number; height: number } {
  const [plan, height] = flag === RTK_FIXED ? [0.01, 0.02] : flag >= 32 ? [0.3, 0.5] : [1, 1];
  return { plan: Math.max(Math.hypot(north!, east!) / Math.SQRT2 || 0, plan), height: Math.max(up || 0, height) };
}

function timeOf({ exif }: Tags): string | null {
  const [, day, time] = /^([12]\d{3}[:-]\d\d[:-]\d\d)[ T](\d\d:\d\d:\d\d)/.exec(String(exif.DateTimeOriginal)) ?? [];
  const written = `${day?.replaceAll(":", "-")}T${time}`;
  return new Date(`${written}Z`).toJSON()?.startsWith(written) ? written : null;
}

export function ownPhotoOf(name: string, tags: Tags): OwnPhoto {
  const [{ dji, width, height }, place, attitude] = [tags, placeOf(tags), attitudeOf(tags)];
  const flag = numberOf(dji.rtkflag);
  const sigma = sigmaOfFix(flag, [dji.rtkstdlat, dji.rtkstdlon, dji.rtkstdhgt].map(numberOf));
  const rotation = attitude && ofYawPitchRoll(attitude.angles, "level");
  const [drop, flown] = [-(rotation?.[8] ?? 0), numberOf(dji.relativealtitude)];
  const lacksHeight = place !== null && Number.isNaN(place[2]);
  const doubts: OwnPhoto["doubts"] = lacksHeight ? ["noHeight"] : [];
  if (attitude?.sigma === COMPASS_ANGLE) doubts.push("compassOnly");
  // Looking straight down, newer drones write a roll of 180° with the opposite yaw, which is the same attitude.
  else if (attitude && Math.abs(attitude.angles[2]) > 135 && drop < 0.98) doubts.push("upsideDown");
  return {
    name,
    width,
    height,
    time: timeOf(tags),
    lens: ownLensOf(tags),
    position: place && [place[0], place[1], place[2] || 0],
    rotation,
    sigma: { ...sigma, ...(lacksHeight && { height: UNKNOWN_HEIGHT }), angle: attitude?.sigma ?? 0 },
    depth: flown > 2 && drop > 0.15 ? flown / drop : null,
    isFixed: flag === RTK_FIXED && place !== null && !lacksHeight,
    doubts,
  };
}
