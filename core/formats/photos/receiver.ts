import { inDegrees } from "#core/formats/instruments/fields.ts";
import type { Note } from "#core/survey/note.ts";
import type { OwnPhoto } from "./own-pose.ts";
import { ASSUMED, noteOfNames, type Poses, warning } from "./poses.ts";

type Fixed = Pick<OwnPhoto, "name" | "position" | "sigma" | "isFixed">;

/** Most of a lone receiver's error is common to a flight. Beside RTK positions, it is each such photo's own. */
export function withSharedError<Each extends Fixed>(all: Each[]) {
  const { sharedByGps: gps, sharedByRtk } = ASSUMED;
  if (!all.some(({ isFixed }) => isFixed)) return { shots: all, sharedSigma: gps, notes: [] as Note[] };
  const loose = new Set(all.filter(({ position, isFixed }) => position && !isFixed));
  const widened = ({ plan, height, angle }: Fixed["sigma"]) =>
    plan < 1
      ? { plan, height, angle }
      : { plan: Math.hypot(plan, gps.plan), height: Math.hypot(height, gps.height), angle };
  return {
    shots: all.map((each) => (loose.has(each) ? { ...each, sigma: widened(each.sigma) } : each)),
    sharedSigma: sharedByRtk,
    notes: noteOfNames(
      "notFixed",
      [...loose].map(({ name }) => name),
    ),
  };
}

export function doubtsOf(photos: OwnPhoto[], codes: OwnPhoto["doubts"]): Note[] {
  const namesWith = (code: (typeof codes)[number]) =>
    photos.flatMap(({ name, doubts }) => (doubts.includes(code) ? name : []));
  return codes.flatMap((code) => noteOfNames(code, namesWith(code)));
}

/** The poses that the photos hold themselves. */
export function ownPoses(photos: OwnPhoto[]): Poses {
  const { shots, sharedSigma, notes } = withSharedError(photos);
  const [isRtk, isPlaced] = [photos.some(({ isFixed }) => isFixed), photos.some(({ position }) => position)];
  return {
    source: "exif",
    system: isPlaced ? inDegrees(isRtk ? "ellipsoidal" : "unknown") : null,
    north: "true",
    shots,
    sharedSigma,
    notes: [
      ...(isPlaced && !isRtk ? [warning("plainGps")] : []),
      ...notes,
      ...doubtsOf(photos, ["noHeight", "compassOnly", "upsideDown"]),
    ],
  };
}
