import { inverse, Matrix } from "ml-matrix";
import { Refusal } from "#core/geodesy/refusal.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Note } from "#core/survey/note.ts";
import { along, dot, rayOf } from "./camera.ts";
import {
  checkWithin,
  errorsOf,
  type Fix,
  LEAST_ANGLE,
  MARK_SIGMA,
  rateOf,
  type SharedSigma,
  type Sighting,
  spreadsOf,
  withShared,
} from "./intersect.ts";

/** In the task's grid, and NaN where there is no ground. */
export type HeightsAt = (spots: Spot[]) => Promise<ArrayLike<number>>;

/** A ray is followed from the first length to the last, each step a little longer than the one before. */
const [NEAREST, FURTHEST, GROWTH] = [0.1, 10_000, 1.002];
const STEPS_AT_ONCE = 500;
const GRAZING_ANGLE = 15;
/** In degrees. So rough an attitude is a gimbal's or a compass's, and some of those are out by half a turn. */
const UNADJUSTED_ANGLE = 0.5;

/** Where a mark's ray first meets the ground. The ground's own error is not known, and is not in the result's. */
export async function meetGround(sighting: Sighting, heightsAt: HeightsAt, shared: SharedSigma): Promise<Fix> {
  checkWithin(sighting);
  const { camera, pixel } = sighting;
  const ray = rayOf(camera, pixel);
  const pointAt = (length: number) => along(camera.position, ray, length);
  async function clearancesOf(points: Triple[]): Promise<number[]> {
    const heights = await heightsAt(points.map(([east, north]) => ({ east, north })));
    return points.map((point, at) => point[2] - heights[at]!);
  }
  /** The two lengths between which it first goes under. */
  async function crossingIn(lengths: number[]): Promise<[number, number] | null> {
    const clearances = await clearancesOf(lengths.map(pointAt));
    const under = clearances.findIndex((clearance) => clearance <= 0);
    if (under < 0) return null;
    if (!(clearances[under - 1]! > 0)) throw new Refusal("photos.underGround");
    return [lengths[under - 1]!, lengths[under]!];
  }

  let crossing: [number, number] | null = null;
  for (let from = NEAREST; !crossing && from < FURTHEST; from *= GROWTH ** STEPS_AT_ONCE)
    crossing = await crossingIn(Array.from({ length: STEPS_AT_ONCE + 1 }, (_, nth) => from * GROWTH ** nth));
  if (!crossing) throw new Refusal("photos.missesGround");
  for (let round = 0; round < 3; round++) {
    const [near, far]: [number, number] = crossing;
    crossing = (await crossingIn(Array.from({ length: 51 }, (_, nth) => near + ((far - near) * nth) / 50))) ?? crossing;
  }
  const point = pointAt(crossing[1]);

  const step = crossing[1] / 200;
  const around = [
    [step, 0],
    [-step, 0],
    [0, step],
    [0, -step],
  ].map(([east, north]) => along(point, [east!, north!, 0], 1));
  const [east, west, north, south] = (await clearancesOf(around)) as [number, number, number, number];
  const [riseEast, riseNorth] = [(west - east) / (2 * step) || 0, (south - north) / (2 * step) || 0];
  const normal: Triple = [-riseEast, -riseNorth, 1];
  const angle = Math.asin(Math.min(Math.abs(dot(ray, normal)) / Math.hypot(...normal), 1)) / RADIANS_PER_DEGREE;
  const params = { angle: angle.toFixed(1) };
  if (angle < LEAST_ANGLE) throw new Refusal("photos.grazes", params);

  const tangents: Triple[] = [
    [1, 0, riseEast],
    [0, 1, riseNorth],
  ];
  const slopes = new Matrix(tangents.map((way) => rateOf(camera, point, way))).transpose();
  const moves = new Matrix(tangents)
    .transpose()
    .mmul(inverse(slopes))
    .mmul(errorsOf([sighting], point, MARK_SIGMA));
  const notes: Note[] = angle < GRAZING_ANGLE ? [{ code: "photos.grazes", level: "warning", params }] : [];
  if (camera.sigma.angle >= UNADJUSTED_ANGLE) notes.push({ code: "photos.attitudeUnchecked", level: "warning" });
  // The ground fixes the height, so an error in the cameras' moves the point along the ray instead.
  const slide = shared.height / Math.tan(angle * RADIANS_PER_DEGREE);
  const sigma = withShared(spreadsOf(moves), { plan: Math.hypot(shared.plan, slide), height: 0 });
  return { point, sigma, angle, residuals: [[0, 0]], suspect: null, notes };
}
