import { z } from "zod";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { triple } from "#core/survey/bulk/shapes.ts";
import { groupBy } from "#core/survey/group-by.ts";
import { along, type Camera, seenFrom, shownAt } from "#core/survey/photos/camera.ts";
import { levelTurn, moverOf, placeOfLevel, zonesAround } from "./frames.ts";
import { lensOfOpenSfm, openSfmCamera, parsedJson } from "./opensfm-lens.ts";
import { ASSUMED, checkCount, info, medianOf, type Poses, type Shot, warning } from "./poses.ts";
import { ofAxisAngle, poseOf, product } from "./rotation.ts";

const shot = z.object({
  rotation: triple,
  translation: triple,
  camera: z.string(),
  gps_position: triple.optional(),
  gps_dop: z.number().optional(),
});
const reconstruction = z.object({
  cameras: z.record(z.string(), openSfmCamera),
  shots: z.record(z.string(), shot),
  points: z.record(z.string(), z.unknown()).default({}),
  reference_lla: z
    .object({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180), altitude: z.number() })
    .optional(),
});
const tiePoint = z.object({ coordinates: triple });

type Adjusted = Shot & { position: Triple; rotation: number[]; gps?: Triple; dop?: number };

const POINTS_SAMPLED = 2000;
/** OpenSfM's accuracy for a photo with no position is 999999. */
const [RTK_DOP, NO_DOP] = [0.2, 1000];
/** A part that shares no tie points with the first is held to it by its positions alone. */
const DETACHED = { plan: 1, height: 1, angle: 1 };

function depthOf(camera: Camera, points: Triple[]): number | null {
  return medianOf(points.filter((point) => shownAt(camera, point)).map((point) => seenFrom(camera, point)[2])) || null;
}

function shotsOf({ cameras, shots, points }: z.infer<typeof reconstruction>, nth: number): Adjusted[] {
  const all = Object.values(points);
  const step = Math.ceil(all.length / POINTS_SAMPLED);
  const sample = all
    .flatMap((point, at) => (at % step === 0 && tiePoint.safeParse(point).data) || [])
    .map(({ coordinates }) => coordinates);
  const used = [...new Set(Object.values(shots).map(({ camera }) => camera))];
  const lenses = new Map(used.map((id) => [id, Object.hasOwn(cameras, id) ? lensOfOpenSfm(cameras[id]!) : null]));
  return Object.entries(shots).map(([name, { rotation, translation, camera, gps_position, gps_dop: dop }]) => {
    const [lens, sigma] = [lenses.get(camera), nth === 0 ? ASSUMED.adjusted : DETACHED];
    const pose = { name, sigma, depth: null, ...poseOf(ofAxisAngle(rotation), translation) };
    const gps = (dop ?? 0) < NO_DOP && gps_position?.some(Boolean) ? gps_position : undefined;
    return { ...pose, lens, depth: lens ? depthOf({ ...pose, lens }, sample) : null, gps, dop: gps && dop };
  });
}

const apart = (a: Triple, b: Triple | null) => (b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : Infinity);
const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 0.002;

/**
 * OpenSfM's poses are metres east, north and up of the reference. OpenDroneMap rewrites them as offsets in UTM, which is
 * turned from that by up to 3°, and says so nowhere. It leaves `gps_position` as it was, so the frame is the one in which
 * the cameras lie on those.
 */
function placed(shots: Adjusted[], origin: Triple, file: string): Pick<Poses, "system" | "north" | "shots" | "notes"> {
  const zones = zonesAround(origin);
  // OpenDroneMap puts its reference on whole metres of the zone.
  const whole = zones.find(({ spot }) => isWhole(spot[0]) && isWhole(spot[1]));
  const zone = whole ?? zones[0];
  const toZone = zone && moverOf(WGS84, zone.system);
  function asOffset(level: Triple): Triple | null {
    const spot = toZone?.(placeOfLevel(origin, level));
    return spot ? along(spot, zone!.spot, -1) : null;
  }
  const tied = shots.filter(({ gps }) => gps);
  const levelMiss = medianOf(tied.map(({ position, gps }) => apart(position, gps!)));
  const zoneMiss = medianOf(tied.map(({ position, gps }) => apart(position, asOffset(gps!))));
  const isClear = Math.max(levelMiss, zoneMiss) > 2 * Math.min(levelMiss, zoneMiss) + 0.02;
  const isZone = isClear ? zoneMiss < levelMiss : whole !== undefined && !/topocentric/i.test(file);
  const metres = Math.max(...shots.map(({ position }) => apart(position, asOffset(position)))).toFixed(2);

  if (zone && isZone) {
    const params = { system: zone.system.name, metres };
    return {
      system: zone.system,
      north: "grid",
      shots: shots.map((each) => ({ ...each, position: along(zone.spot, each.position, 1) })),
      notes: [isClear ? info("frameUtm", params) : warning("frameUtmAssumed", params)],
    };
  }
  const inDegrees = shots.map((each) => {
    const position = placeOfLevel(origin, each.position);
    return { ...each, position, rotation: product(levelTurn(origin, position), each.rotation) };
  });
  const note = isClear ? info("frameLevel") : warning("frameLevelAssumed", { metres });
  return { system: WGS84, north: "true", shots: inDegrees, notes: [note] };
}

/** OpenSfM's or OpenDroneMap's reconstruction.json. */
export function readOpenSfm(text: string, file: string): Poses {
  const parts = parsedJson(z.array(reconstruction).min(1), text, file);
  checkCount(parts.flatMap(({ shots }) => Object.keys(shots)));
  const { latitude = 0, longitude = 0, altitude = 0 } = parts[0]!.reference_lla ?? {};
  const isOnEarth = latitude !== 0 || longitude !== 0;
  // With no positions, each part has a frame and a scale of its own.
  const all = (isOnEarth ? parts : parts.slice(0, 1)).flatMap(shotsOf);
  const shots = [...groupBy(all, ({ name }) => name).values()].map(([first]) => first!);
  const notes =
    parts.length > 1 ? [warning(isOnEarth ? "severalParts" : "firstPartOnly", { number: parts.length })] : [];
  if (!isOnEarth) return { source: "opensfm", system: null, north: "grid", shots, notes };

  const own = placed(shots, [longitude, latitude, altitude], file);
  const isRtk = medianOf(shots.flatMap(({ dop }) => dop || [])) < RTK_DOP;
  return {
    ...own,
    source: "opensfm",
    ...(isRtk && { sharedSigma: ASSUMED.sharedByRtk }),
    notes: [...own.notes, ...notes],
  };
}
