import { inverse, Matrix } from "ml-matrix";
import { Refusal } from "#core/geodesy/refusal.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Note } from "#core/survey/note.ts";
import { along, type Camera, distorted, dot, isWithin, type Pixel, rayOf, seenFrom } from "./camera.ts";
import type { PhotoTask } from "./task.ts";

export interface Sighting {
  camera: Camera;
  pixel: Pixel;
}

export type SharedSigma = PhotoTask["sharedSigma"];

/** In the task's grid. */
export interface Fix {
  point: Triple;
  /** One standard deviation along east, north and up. */
  sigma: Triple;
  /** The widest between two rays, in degrees. With one mark, that between its ray and the ground. */
  angle: number;
  /** For each sighting, where the point falls less where it was marked. */
  residuals: Pixel[];
  /** The sighting that disagrees with the others, if one does. Of two, neither can be blamed. */
  suspect: number | null;
  /** The layer that one mark was taken to. */
  surface?: { id: string; name: string };
  notes: Note[];
}

/** No mark is taken to be better than this many pixels. */
export const MARK_SIGMA = 0.5;
/** In degrees. */
export const LEAST_ANGLE = 1;
const SOUND_ANGLE = 5;
/** Of its own standard deviation, past which a residual is a mistake. */
const MOST_DEVIATIONS = 4;
const LEAST_MISTAKE_PIXELS = 3;

function imageOf(camera: Camera, point: Triple): Pixel {
  const [x, y, z] = seenFrom(camera, point);
  return distorted(camera.lens, x / z, y / z);
}

const AXES: Triple[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** How a point's image moves for a unit of `way`. */
export function rateOf(camera: Camera, point: Triple, way: Triple): Pixel {
  const step = 1e-5 * Math.hypot(...along(point, camera.position, -1));
  const [before, after] = [imageOf(camera, along(point, way, -step)), imageOf(camera, along(point, way, step))];
  return [(after[0] - before[0]) / (2 * step), (after[1] - before[1]) / (2 * step)];
}

/** How far the image moves for one standard deviation of each of the pose's six numbers. */
export function poseSwaysOf(camera: Camera, point: Triple): Pixel[] {
  const [{ plan, height, angle }, [x, y, z]] = [camera.sigma, along(point, camera.position, -1)];
  const turn = angle * RADIANS_PER_DEGREE;
  const moves: Triple[] = [
    [plan, 0, 0],
    [0, plan, 0],
    [0, 0, height],
    [0, -turn * z, turn * y],
    [turn * z, 0, -turn * x],
    [-turn * y, turn * x, 0],
  ];
  const rates = AXES.map((axis) => rateOf(camera, point, axis));
  return moves.map((move) => [0, 1].map((part) => dot(rates.map((rate) => rate[part]!) as Triple, move)) as Pixel);
}

/** A column for each independent error, which says how it moves every mark. Photos through one lens share its error. */
export function errorsOf(sightings: Sighting[], point: Triple, markSigma: number): Matrix {
  const only = (nth: number, sway: Pixel) => sightings.flatMap((_, at) => (at === nth ? sway : [0, 0]));
  const own = sightings.flatMap(({ camera }, nth) =>
    [[markSigma, 0] as Pixel, [0, markSigma] as Pixel, ...poseSwaysOf(camera, point)].map((sway) => only(nth, sway)),
  );
  const shared = [...new Set(sightings.map(({ camera }) => camera.lens))].map((lens) =>
    sightings.flatMap(({ camera, pixel: [x, y] }) =>
      camera.lens === lens ? [lens.sigma * (x - lens.cx), lens.sigma * (y - lens.cy)] : [0, 0],
    ),
  );
  return new Matrix([...own, ...shared]).transpose();
}

export const spreadsOf = (moves: Matrix): number[] => moves.to2DArray().map((row) => Math.hypot(...row));

export const withShared = ([east, north, up]: number[], { plan, height }: SharedSigma): Triple => [
  Math.hypot(east!, plan),
  Math.hypot(north!, plan),
  Math.hypot(up!, height),
];

/** The point nearest to all the rays. */
function nearestTo(sightings: Sighting[], rays: Triple[]): Triple {
  const [normal, right] = [Matrix.zeros(3, 3), Matrix.zeros(3, 1)];
  for (const [nth, ray] of rays.entries()) {
    const across = Matrix.eye(3).sub(Matrix.columnVector(ray).mmul(Matrix.rowVector(ray)));
    normal.add(across);
    right.add(across.mmul(Matrix.columnVector(sightings[nth]!.camera.position)));
  }
  return inverse(normal).mmul(right).to1DArray() as Triple;
}

export function checkWithin({ camera: { lens, name }, pixel }: Sighting): void {
  if (!isWithin(lens, pixel)) throw new Refusal("photos.markOutside", { name });
}

function checkInFront(sightings: Sighting[], point: Triple): void {
  const behind = sightings.find(({ camera }) => !(seenFrom(camera, point)[2] > 1e-6));
  if (behind) throw new Refusal("photos.behindCamera", { name: behind.camera.name });
}

const slopesAt = (sightings: Sighting[], point: Triple) =>
  new Matrix(AXES.map((axis) => sightings.flatMap(({ camera }) => rateOf(camera, point, axis)))).transpose();

const solverOf = (slopes: Matrix) => inverse(slopes.transpose().mmul(slopes)).mmul(slopes.transpose());

const residualsAt = (sightings: Sighting[], point: Triple) =>
  sightings.map(({ camera, pixel }) => imageOf(camera, point).map((value, axis) => value - pixel[axis]!) as Pixel);

/** The widest angle between two of the rays, in degrees. Those that face each other are as weak as those side by side. */
function widestAngleOf(rays: Triple[]): number {
  const cosines = rays.flatMap((ray, nth) => rays.slice(nth + 1).map((other) => Math.abs(dot(ray, other))));
  return Math.acos(Math.min(...cosines, 1)) / RADIANS_PER_DEGREE;
}

/** The point whose images lie nearest to the marks, by least squares, with what the marks, poses and lenses leave uncertain. */
export function intersect(given: Sighting[], shared: SharedSigma = { plan: 0, height: 0 }): Fix {
  if (given.length < 2) throw new Refusal("photos.needsTwo");
  given.forEach(checkWithin);
  // About the first camera, since a grid's millions would swamp the small steps that give the slopes.
  const zero = given[0]!.camera.position;
  const sightings = given.map(({ camera, pixel }) => ({
    camera: { ...camera, position: along(camera.position, zero, -1) },
    pixel,
  }));
  const rays = sightings.map(({ camera, pixel }) => rayOf(camera, pixel));
  const angle = widestAngleOf(rays);
  if (!(angle >= LEAST_ANGLE)) throw new Refusal("photos.raysParallel", { angle: angle.toFixed(1) });

  let point = nearestTo(sightings, rays);
  for (let round = 0, moved = Infinity; moved > 1e-9 * Math.hypot(...point); round++) {
    checkInFront(sightings, point);
    if (round === 100) throw new Refusal("photos.marksApart");
    const misses = Matrix.columnVector(residualsAt(sightings, point).flat());
    const step = solverOf(slopesAt(sightings, point)).mmul(misses).to1DArray() as Triple;
    [point, moved] = [along(point, step, -1), Math.hypot(...step)];
  }

  const [residuals, slopes] = [residualsAt(sightings, point), slopesAt(sightings, point)];
  const [solver, errors] = [solverOf(slopes), errorsOf(sightings, point, MARK_SIGMA)];
  const moves = solver.mmul(errors);
  const expected = spreadsOf(errors.clone().sub(slopes.mmul(moves)));
  const deviations = residuals.map(
    (miss, nth) => Math.hypot(...miss) / Math.hypot(expected[2 * nth]!, expected[2 * nth + 1]!),
  );
  const worst = deviations.indexOf(Math.max(...deviations));
  const pixels = Math.hypot(...residuals[worst]!);
  const disagrees = deviations[worst]! > MOST_DEVIATIONS && pixels > LEAST_MISTAKE_PIXELS;
  const suspect = disagrees && sightings.length > 2 ? worst : null;
  // Marks that agree worse than they should show that something is less sure than it says.
  const excess = Math.max(Math.hypot(...residuals.flat()) / Math.hypot(...expected), 1);

  const notes: Note[] = [];
  const params = { name: sightings[worst]!.camera.name, pixels: pixels.toFixed(1), angle: angle.toFixed(1) };
  const warn = (code: string) => notes.push({ code: `photos.${code}`, level: "warning", params });
  if (disagrees) warn(suspect === null ? "marksDisagree" : "markDisagrees");
  if (angle < SOUND_ANGLE) warn("raysNarrow");
  const sigma = withShared(spreadsOf(moves.mul(excess)), shared);
  return { point: along(zero, point, 1), sigma, angle, residuals, suspect, notes };
}
