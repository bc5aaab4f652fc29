import { Refusal } from "#core/geodesy/refusal.ts";
import { outlineOfBox } from "#core/survey/bulk/bulk.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Note } from "#core/survey/note.ts";
import { along, turned } from "#core/survey/photos/camera.ts";
import type { Photo, PhotoTask, Rebuilding } from "#core/survey/photos/task.ts";
import type { Anchor } from "./bundle.ts";
import { settled } from "./collinearity.ts";
import { givenLensesOf, knownOf, metreOf } from "./known.ts";
import { type Plan, ROUGH_LENS_SIGMA } from "./plan.ts";
import { type ColouredTrack, depthsOf, inCamera, less, reprojectionOf, type Scene } from "./scene.ts";
import { tie, type Tied } from "./tie.ts";
import { uncertaintyOf } from "./uncertainty.ts";

/** In metres. No geoid lies further from the ellipsoid, so a larger shift is a wrong coordinate system. */
const MOST_SHIFT = 120;
const MOST_NAMES = 5;
/** Those of a task's notes that a rebuild makes untrue, and those that control points do. */
const OUTDATED =
  /^poses\.(compassOnly|upsideDown|noPosition|noAttitude|nominalLens|noLens|cropped|camerasMissing|turnedFromOwn)$/;
const OUTDATED_BY_CONTROL = /^poses\.(plainGps|tiedToGps|unplaced)$/;

const listOf = (names: string[]) => ({
  number: names.length,
  names: names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? ", …" : ""),
});

/** Every tie point where the adjusted poses put it, and not only those that the adjustment used. */
function cloudOf(scene: Scene<ColouredTrack>, { bundle, start }: Tied): ColouredTrack[] {
  return scene.tracks.flatMap((track) => {
    const [before, after] = [scene.poses[track.views[0]!.pose]!, bundle.poses[track.views[0]!.pose]!];
    const near = along(after.position, turned(after.rotation, inCamera(before, track.point)), start.scale);
    const point = settled(bundle, { ...track, point: near });
    return point ? { ...track, point } : [];
  });
}

/** With the lenses that fit the photos. Through a rough one, sound marks would seem to disagree, and tie points to be poor. */
function calibrated(plan: Plan, scene: Scene<ColouredTrack>): Scene<ColouredTrack> {
  const lenses = givenLensesOf(plan, scene);
  if (lenses.every(({ sigma }) => sigma < ROUGH_LENS_SIGMA)) return scene;
  const free = tie(scene, { lenses, anchors: [], attitudes: [], control: [], offsetSigma: [0, 0, 0] });
  return { lenses: free.bundle.lenses, poses: free.bundle.poses, tracks: cloudOf(scene, free) };
}

function notesOf(plan: Plan, { bundle, doubt, isShifted, priors }: Tied, { cameras, control }: Rebuilding): Note[] {
  const notes: Note[] = [];
  const warn = (code: string, params?: Note["params"]) => notes.push({ code, level: "warning", params });
  const oriented = new Set(bundle.poses.map(({ photo }) => photo));
  const unused = (residuals: Rebuilding["cameras"]) => residuals.flatMap(({ name, isUsed }) => (isUsed ? [] : name));
  const lists = {
    "rebuild.notJoined": plan.pictured.flatMap((nth) => (oriented.has(nth) ? [] : plan.task.photos[nth]!.name)),
    "rebuild.camerasLeftOut": unused(cameras),
    "rebuild.controlLeftOut": unused(control),
  };
  for (const [code, names] of Object.entries(lists)) if (names.length > 0) warn(code, listOf(names));
  if (priors.anchors.length === 0) warn("rebuild.unplaced");
  else if (control.length === 0) notes.push({ code: "rebuild.noControl", level: "info" });
  if (doubt > 1) warn("rebuild.sigmasDoubted", { times: doubt.toFixed(1) });
  const [east, north, height] = bundle.offset.map((part) => part.toFixed(3)) as [string, string, string];
  if (isShifted) warn("rebuild.camerasShifted", { east, north, height });
  return notes;
}

function outlineOf(photos: Photo[]): PhotoTask["outline"] {
  const places = photos.flatMap(({ position }) => (position ? [position] : []));
  const [easts, norths] = [places.map(([east]) => east), places.map(([, north]) => north)];
  const [west, south, east, north] = [Math.min(...easts), Math.min(...norths), Math.max(...easts), Math.max(...norths)];
  return outlineOfBox([west, south, 0, east, north, 0]);
}

/** The task with the poses of a scene, once that is tied, and the scene's tie points in the task's grid. */
export function rebuiltTask(
  plan: Plan,
  oriented: Scene<ColouredTrack>,
  { stamp, madeAt, cloud: layer }: Pick<PhotoTask, "stamp"> & Pick<Rebuilding, "madeAt" | "cloud">,
) {
  const [{ task }, scene] = [plan, calibrated(plan, oriented)];
  const { known, marked, notes: remarks } = knownOf(plan, scene);
  const tied = tie(scene, known);
  const { bundle } = tied;
  const shift = tied.isShifted ? bundle.offset : ([0, 0, 0] as Triple);

  const residualsOf = (kind: Anchor["kind"], placeOf: (index: number) => { name: string; place: Triple }) =>
    known.anchors
      .filter((anchor) => anchor.kind === kind)
      .map((anchor) => {
        const { name, place } = placeOf(anchor.index);
        return { name, miss: less(place, anchor.given), isUsed: !tied.leftOut.includes(anchor) };
      });
  const cameras = residualsOf("camera", (nth) => ({
    name: task.photos[bundle.poses[nth]!.photo]!.name,
    place: bundle.poses[nth]!.position,
  }));
  // From the marks alone, as a surveyor would measure it afterwards.
  const control = residualsOf("control", (nth) => ({
    name: marked[nth]!.name,
    place: settled(bundle, bundle.control[nth]!) ?? bundle.control[nth]!.point,
  }));
  const isUnheeded = control.length > 0 && control.every(({ isUsed }) => !isUsed);
  if (isUnheeded || Math.hypot(...shift) > MOST_SHIFT * metreOf(plan)) throw new Refusal("rebuild.controlDisagrees");

  const [cloud, sigmas] = [cloudOf(scene, tied), uncertaintyOf(tied)];
  const depths = depthsOf({ ...bundle, tracks: cloud });
  const reprojection = reprojectionOf({ ...bundle, tracks: cloud });
  const counts = { oriented: bundle.poses.length, tiePoints: cloud.length };
  const rebuilding: Rebuilding = { madeAt, ...counts, reprojection, cameras, control, cloud: layer };

  // A photo that keeps its pose keeps its lens too, and takes on the error that the given poses had in common.
  const lenses = new Map<PhotoTask["lenses"][number], number>();
  const placeOf = (lens: PhotoTask["lenses"][number]) => lenses.get(lens) ?? lenses.set(lens, lenses.size).size - 1;
  const refined = bundle.lenses.map((lens, nth) => ({ ...lens, sigma: sigmas.lenses[nth]! }));
  const posed = new Map(bundle.poses.map(({ photo }, nth) => [photo, nth]));
  const photos = task.photos.map((photo, at): Photo => {
    const nth = posed.get(at);
    if (nth === undefined) {
      const level = Math.hypot(photo.sigma.plan, task.sharedSigma.plan, shift[0], shift[1]);
      const height = Math.hypot(photo.sigma.height, task.sharedSigma.height, shift[2]);
      const lens = photo.lens === null ? null : placeOf(task.lenses[photo.lens]!);
      return { ...photo, lens, sigma: { ...photo.sigma, plan: level, height } };
    }
    const { position, rotation, lens } = bundle.poses[nth]!;
    const pose = { position, rotation, sigma: sigmas.poses[nth]!, depth: depths[nth]! > 0 ? depths[nth]! : null };
    return { ...photo, ...pose, source: "rebuild", lens: placeOf(refined[lens]!) };
  });

  const kept = task.notes.filter(
    ({ code }) => !OUTDATED.test(code) && !(control.length > 0 && OUTDATED_BY_CONTROL.test(code)),
  );
  const notes = [...plan.notes, ...remarks, ...notesOf(plan, tied, rebuilding), ...kept].map(
    ({ code, level, params }) => ({
      code,
      level: level === "info" ? level : ("warning" as const),
      params,
    }),
  );
  const changes = { stamp, photos, lenses: [...lenses.keys()], sharedSigma: sigmas.shared, outline: outlineOf(photos) };
  return { task: { ...task, ...changes, notes, rebuilding } satisfies PhotoTask, cloud };
}
