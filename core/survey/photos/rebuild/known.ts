import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Note } from "#core/survey/note.ts";
import { intersect } from "#core/survey/photos/intersect.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import type { Anchor } from "./bundle.ts";
import type { Plan } from "./plan.ts";
import type { Scene, Track, View } from "./scene.ts";
import type { Known } from "./tie.ts";

/** In metres: a point fixed with RTK. */
const CONTROL_SIGMA: Triple = [0.01, 0.01, 0.015];
/** No given pose is taken to be better than this, in metres and in degrees. */
const [LEAST_SIGMA, LEAST_ANGLE_SIGMA] = [0.002, 0.01];
/** About what a pose fresh from COLMAP is unsure by, in degrees. */
const FRESH_ANGLE_SIGMA = 0.02;

export const metreOf = ({ grid }: Plan): number => 1 / METRES_PER_UNIT[grid?.unit ?? "metre"];

/** The task's own, in the order of the scene's. */
export const givenLensesOf = ({ task }: Plan, { lenses, poses }: Scene): Lens[] =>
  lenses.map((_, nth) => task.lenses[task.photos[poses.find(({ lens }) => lens === nth)!.photo]!.lens!]!);

/** A control point in the scene's frame, without any mark that disagrees with the others. */
function trackOf({ lenses, poses }: Scene, given: View[]): Track | null {
  const sigma = { plan: 0, height: 0, angle: FRESH_ANGLE_SIGMA };
  for (const views = [...given]; ;) {
    const sightings = views.map(({ pose, pixel }) => ({
      camera: { ...poses[pose]!, name: "", sigma, depth: null, lens: { ...lenses[poses[pose]!.lens]!, sigma: 0 } },
      pixel,
    }));
    const fix = orRefusal(() => intersect(sightings));
    if (fix instanceof Refusal || fix.notes.some(({ code }) => code === "photos.marksDisagree")) return null;
    if (fix.suspect === null) return { point: fix.point, views };
    views.splice(fix.suspect, 1);
  }
}

/** What a scene is to be tied to. `marked` are the plan's control points that it shows, in the order of `known.control`. */
export function knownOf(plan: Plan, scene: Scene) {
  const [{ photos, sharedSigma }, metre] = [plan.task, metreOf(plan)];
  const posed = new Map(scene.poses.map(({ photo }, nth) => [photos[photo]!.name, nth]));
  const notes: Note[] = [];
  const marked = plan.control.flatMap(({ name, given, marks }) => {
    const views = marks.flatMap(({ photo, x, y }): View[] =>
      posed.has(photo) ? [{ pose: posed.get(photo)!, pixel: [x, y] }] : [],
    );
    const track = trackOf(scene, views);
    if (!track) notes.push({ code: "rebuild.controlUnseen", level: "warning", params: { name } });
    for (const { pose } of views.filter((view) => track && !track.views.includes(view))) {
      const params = { name, photo: photos[scene.poses[pose]!.photo]!.name };
      notes.push({ code: "rebuild.markLeftOut", level: "warning", params });
    }
    return track ? { name, given, track } : [];
  });
  if (plan.control.length > 0 && marked.length === 0) throw new Refusal("rebuild.noControlSeen");

  const given = scene.poses.map(({ photo }) => photos[photo]!);
  const cameras = given.flatMap(({ position, sigma: { plan: level, height } }, index): Anchor[] => {
    const sigma = [level, level, height].map((part) => Math.max(part, LEAST_SIGMA * metre)) as Triple;
    return position ? [{ kind: "camera", index, given: position, sigma }] : [];
  });
  const sigma = CONTROL_SIGMA.map((part) => part * metre) as Triple;
  const known: Known = {
    lenses: givenLensesOf(plan, scene),
    control: marked.map(({ track }) => track),
    anchors: [
      ...cameras,
      ...marked.map((point, index): Anchor => ({ kind: "control", index, given: point.given, sigma })),
    ],
    attitudes: given.flatMap(({ rotation, sigma: { angle } }, pose) =>
      rotation ? { pose, rotation, sigma: Math.max(angle, LEAST_ANGLE_SIGMA) * RADIANS_PER_DEGREE } : [],
    ),
    offsetSigma: [sharedSigma.plan, sharedSigma.plan, sharedSigma.height],
  };
  if (known.anchors.length === 0 && photos.some(({ position }) => position)) throw new Refusal("rebuild.scaleOpen");
  return { known, marked, notes };
}
