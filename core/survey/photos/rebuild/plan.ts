import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Note } from "#core/survey/note.ts";
import { isWithin } from "#core/survey/photos/camera.ts";
import type { PhotoMark } from "#core/survey/photos/measured.ts";
import { gridOfTask, type Lens, type PhotoTask } from "#core/survey/photos/task.ts";
import { carrierOf } from "#core/survey/surface/carry.ts";
import { LENS_UNKNOWNS, POSE_UNKNOWNS } from "./collinearity.ts";

export interface ControlPoint {
  name: string;
  north: number;
  east: number;
  height: number;
  marks: PhotoMark[];
}

/** What a rebuild starts from. */
export interface Plan {
  /** Each photo with a picture has a lens of that size. Poses that are in another frame than the result's are gone. */
  task: PhotoTask;
  /** The places among the task's photos of those with a picture. */
  pictured: number[];
  /** Of the task's layer afterwards, and what its poses are then in. */
  system: CoordinateSystem | null;
  grid: CoordinateSystem | null;
  control: { name: string; given: Triple; marks: PhotoMark[] }[];
  notes: Note[];
}

/** A lens that is less sure than this has not been calibrated. */
export const ROUGH_LENS_SIGMA = 0.005;
export const MOST_PHOTOS = 1000;
/** The adjustment's matrix is dense, and two of this size take 400 MB. */
const MOST_UNKNOWNS = 7000;

/** Of middling width, and doubted enough for the photos to correct it. */
function guessedLens(width: number, height: number): Lens {
  const focal = 0.85 * Math.max(width, height);
  const centre = { cx: (width - 1) / 2, cy: (height - 1) / 2 };
  return { width, height, fx: focal, fy: focal, ...centre, k1: 0, k2: 0, k3: 0, p1: 0, p2: 0, sigma: 0.3 };
}

function withLenses(task: PhotoTask): PhotoTask {
  const [lenses, guesses] = [[...task.lenses], new Map<string, number>()];
  const photos = task.photos.map((photo) => {
    const [lens, { picture }] = [task.lenses[photo.lens ?? -1], photo];
    if (!picture || (lens?.width === picture.width && lens.height === picture.height)) return photo;
    const size = `${picture.width} ${picture.height}`;
    if (!guesses.has(size)) guesses.set(size, lenses.push(guessedLens(picture.width, picture.height)) - 1);
    return { ...photo, lens: guesses.get(size)! };
  });
  return { ...task, lenses, photos };
}

function checkMarks({ photos }: PhotoTask, { name, marks }: ControlPoint): void {
  const pictures = new Map(photos.map((photo) => [photo.name, photo.picture]));
  for (const { photo, x, y } of marks) {
    const picture = pictures.get(photo);
    if (!picture || !isWithin(picture, [x, y])) throw new Refusal("rebuild.controlMarkOutside", { name, photo });
  }
  const marked = new Set(marks.map(({ photo }) => photo)).size;
  if (marked < 2 || marked < marks.length) throw new Refusal("rebuild.controlNeedsTwo", { name });
}

/** Refuses what can be known to fail before COLMAP has run. */
export function planRebuild(
  given: PhotoTask,
  own: CoordinateSystem | null,
  control: { points: ControlPoint[]; system: CoordinateSystem | null },
): Plan {
  const { points } = control;
  let [task, system, notes] = [withLenses(given), own, [] as Note[]];
  const pictured = task.photos.flatMap(({ picture }, nth) => (picture ? nth : []));
  const lenses = new Set(pictured.map((nth) => task.photos[nth]!.lens)).size;
  if (pictured.length < 2) throw new Refusal("rebuild.tooFewPhotos");
  if (pictured.length > MOST_PHOTOS || POSE_UNKNOWNS * pictured.length + LENS_UNKNOWNS * lenses > MOST_UNKNOWNS)
    throw new Refusal("rebuild.tooManyPhotos", { limit: MOST_PHOTOS });
  for (const point of points) checkMarks(task, point);

  const positions = pictured.filter((nth) => task.photos[nth]!.position).length;
  if (positions === 0 || (!own && control.system && points.length > 0)) {
    // Positions on no grid cannot be compared with control points on one, so those alone say where the task is.
    if (points.length === 1 || points.length === 2) throw new Refusal("rebuild.needsThreeControl");
    if (positions > 0) notes = [{ code: "rebuild.positionsIgnored", level: "info" }];
    system = points.length > 0 ? control.system : null;
    const photos = task.photos.map((photo) => ({ ...photo, position: null, rotation: null, source: "none" as const }));
    const meridian = system?.kind === "geographic" ? Number(points[0]!.east.toFixed(6)) : null;
    task = { ...task, photos, meridian, sharedSigma: { plan: 0, height: 0 } };
  } else if (positions + points.length < 2) throw new Refusal("rebuild.scaleOpen");

  const { system: grid } = gridOfTask(task, system);
  if (points.length === 0) return { task, pictured, system, grid, control: [], notes };
  const carrier = carrierOf({ system: control.system }, { system: grid });
  const columnOf = (axis: "north" | "east" | "height") => Float64Array.from(points, (point) => point[axis]);
  const there = carrier.carry({ north: columnOf("north"), east: columnOf("east"), height: columnOf("height") });
  const placed = points.map(({ name, marks }, nth) => {
    const place: Triple = [there.east[nth]!, there.north[nth]!, there.height[nth]!];
    if (!place.every(Number.isFinite)) throw new Refusal("rebuild.controlDisagrees");
    return { name, marks, given: place };
  });
  // Where heights could not be converted, the task is tied to the control's as they stand, and so becomes of their kind.
  const isUnconverted =
    carrier.clashes.length > 0 || carrier.notes.some(({ code }) => code === "terrain.heightsUnstated");
  const height = isUnconverted && control.system?.height.kind !== "unknown" ? control.system?.height : undefined;
  const [tied, tiedGrid] = [system, grid].map((each) => (each && height ? { ...each, height } : each));
  return { task, pictured, system: tied!, grid: tiedGrid!, control: placed, notes: [...notes, ...carrier.notes] };
}
