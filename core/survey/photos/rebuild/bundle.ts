import { Refusal } from "#core/geodesy/refusal.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along } from "#core/survey/photos/camera.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import { equationsOf, LENS_UNKNOWNS, lensSigmasOf, POSE_UNKNOWNS, steppedLens, unknownsOf } from "./collinearity.ts";
import { type Combination, NormalEquations } from "./normal-equations.ts";
import { less, product, type Scene, type Track, turnBetween, turnOf } from "./scene.ts";

/** All that an adjustment moves. */
export interface Bundle extends Scene {
  control: Track[];
  /** What the cameras' places have in common, less their given positions. */
  offset: Triple;
}

/** A given position, of the pose or the control point at `index`. */
export interface Anchor {
  kind: "camera" | "control";
  index: number;
  given: Triple;
  sigma: Triple;
}

/** A given attitude, with its standard deviation in radians. */
export interface Attitude {
  pose: number;
  rotation: number[];
  sigma: number;
}

export interface Priors {
  lenses: Lens[];
  anchors: Anchor[];
  attitudes: Attitude[];
  offsetSigma: Triple;
  pixelSigma: number;
  /** Of the steps of each pose, as a length and in radians. They keep what nothing settles from running off. */
  slack: [shift: number, turn: number];
}

const MOST_ROUNDS = 40;
/** In standard deviations: a tie point that misses by this much has half its weight. */
const HALF_WEIGHT = 2;
const AXES = [0, 1, 2] as const;

const run = (first: number, length: number) => Array.from({ length }, (_, at) => first + at);
const only = (column: number): Combination => ({ columns: [column], factors: [1] });

/** Where each kind of unknown begins. */
export function layoutOf({ poses, lenses, control }: Bundle) {
  const lens = POSE_UNKNOWNS * poses.length;
  const point = lens + LENS_UNKNOWNS * lenses.length;
  return { lens, point, offset: point + 3 * control.length, size: point + 3 * control.length + 3 };
}

/** The adjusted place less the given one, but for what the cameras have in common. */
export const missOf = ({ poses, control, offset }: Bundle, { kind, index, given }: Anchor): Triple =>
  less(kind === "camera" ? less(poses[index]!.position, offset) : control[index]!.point, given);

export function combinationsOf(bundle: Bundle, { kind, index }: Anchor): Combination[] {
  const { point, offset } = layoutOf(bundle);
  return AXES.map((axis) =>
    kind === "camera"
      ? { columns: [POSE_UNKNOWNS * index + axis, offset + axis], factors: [1, -1] }
      : only(point + 3 * index + axis),
  );
}

/** A track's equations, each with the columns of its camera and its weight. */
function linearised(bundle: Bundle, { point, views }: Track, sigma: number, halfWeight: number) {
  const { lens: firstLens } = layoutOf(bundle);
  return views.flatMap(({ pose: nth, pixel }) => {
    const pose = bundle.poses[nth]!;
    const pair = equationsOf(bundle.lenses[pose.lens]!, pose, point, pixel);
    if (!pair) return [];
    const weight = 1 / (sigma ** 2 + (pair[0].miss ** 2 + pair[1].miss ** 2) / halfWeight ** 2);
    const columns = [
      ...run(POSE_UNKNOWNS * nth, POSE_UNKNOWNS),
      ...run(firstLens + LENS_UNKNOWNS * pose.lens, LENS_UNKNOWNS),
    ];
    return pair.map((equation) => ({ ...equation, columns, weight }));
  });
}

/** Along each axis a tie point's step is `own` less `drags`, a combination of the cameras' steps. */
export interface Follower {
  own: Triple;
  drags: Combination[];
}

/** Adds a tie point's views with the point's own unknowns taken out (the Schur complement). Null if they are parallel. */
function eliminate(normal: NormalEquations, bundle: Bundle, track: Track, sigma: number): Follower | null {
  const equations = linearised(bundle, track, sigma, HALF_WEIGHT);
  const columns = [...new Set(equations.flatMap((equation) => equation.columns))];
  const places = new Map(columns.map((column, at) => [column, 3 + at]));
  // A row for each of the point's axes: its own three columns, the cameras', and the right side.
  const rows = AXES.map(() => new Float64Array(columns.length + 4));
  for (const { miss, byPoint, byCamera, columns: own, weight } of equations)
    for (const axis of AXES) {
      const [row, weighted] = [rows[axis]!, weight * byPoint[axis]];
      for (const other of AXES) row[other]! += weighted * byPoint[other];
      for (let at = 0; at < own.length; at++) row[places.get(own[at]!)!]! += weighted * byCamera[at]!;
      row[row.length - 1]! += weighted * miss;
    }
  const subtract = (from: number, axis: number) => {
    const [row, pivot] = [rows[from]!, rows[axis]!];
    const factor = row[axis]! / pivot[axis]!;
    for (let at = 0; at < row.length; at++) row[at]! -= factor * pivot[at]!;
  };
  const least = 1e-7 * (rows[0]![0]! + rows[1]![1]! + rows[2]![2]!);
  for (const axis of AXES) {
    if (!(rows[axis]![axis]! > least)) return null;
    for (let below = axis + 1; below < 3; below++) subtract(below, axis);
  }
  for (const equation of equations)
    normal.observe({ columns: equation.columns, factors: equation.byCamera }, equation.miss, equation.weight);
  for (const [axis, row] of rows.entries())
    normal.observe({ columns, factors: row.subarray(3, -1) }, row.at(-1)!, -1 / row[axis]!);

  for (const axis of [2, 1]) for (let above = 0; above < axis; above++) subtract(above, axis);
  const solved = rows.map((row, axis) => row.map((value) => value / row[axis]!));
  return {
    own: solved.map((row) => row.at(-1)!) as Triple,
    drags: solved.map((row) => ({ columns, factors: row.subarray(3, -1) })),
  };
}

function observePriors(normal: NormalEquations, bundle: Bundle, priors: Priors): void {
  const layout = layoutOf(bundle);
  const observeAll = (first: number, misses: number[], sigmaOf: (at: number) => number) =>
    misses.forEach((miss, at) => normal.observe(only(first + at), miss, sigmaOf(at) ** -2));

  for (const nth of bundle.poses.keys())
    observeAll(POSE_UNKNOWNS * nth, [0, 0, 0, 0, 0, 0], (at) => priors.slack[at < 3 ? 0 : 1]);
  for (const [nth, given] of priors.lenses.entries()) {
    const [now, sigmas] = [unknownsOf(bundle.lenses[nth]!), lensSigmasOf(given)];
    const misses = unknownsOf(given).map((value, at) => value - now[at]!);
    observeAll(layout.lens + LENS_UNKNOWNS * nth, misses, (at) => sigmas[at]!);
  }
  observeAll(layout.offset, less([0, 0, 0], bundle.offset), (axis) => priors.offsetSigma[axis]!);
  for (const anchor of priors.anchors) {
    const miss = missOf(bundle, anchor);
    for (const [axis, combination] of combinationsOf(bundle, anchor).entries())
      normal.observe(combination, -miss[axis]!, anchor.sigma[axis]! ** -2);
  }
  // A gimbal errs alike in every photo, so all its attitudes together count as one.
  for (const { pose, rotation, sigma } of priors.attitudes) {
    const miss = turnBetween(bundle.poses[pose]!.rotation, rotation);
    observeAll(POSE_UNKNOWNS * pose + 3, miss, () => sigma * Math.sqrt(priors.attitudes.length));
  }
  for (const [nth, track] of bundle.control.entries()) {
    const own = run(layout.point + 3 * nth, 3);
    observeAll(own[0]!, [0, 0, 0], () => priors.slack[0]);
    for (const { miss, byPoint, byCamera, columns, weight } of linearised(bundle, track, priors.pixelSigma, Infinity))
      normal.observe({ columns: [...columns, ...own], factors: [...byCamera, ...byPoint] }, miss, weight);
  }
}

function stepped(bundle: Bundle, steps: Float64Array, followers: (Follower | null)[]): Bundle {
  const layout = layoutOf(bundle);
  const three = (first: number) => [...steps.subarray(first, first + 3)] as Triple;
  const valueOf = ({ columns, factors }: Combination) =>
    Array.from(columns).reduce((sum, column, at) => sum + steps[column]! * factors[at]!, 0);
  return {
    poses: bundle.poses.map((pose, nth) => ({
      ...pose,
      position: along(pose.position, three(POSE_UNKNOWNS * nth), 1),
      rotation: product(turnOf(three(POSE_UNKNOWNS * nth + 3)), pose.rotation),
    })),
    lenses: bundle.lenses.map((lens, nth) => steppedLens(lens, steps.subarray(layout.lens + LENS_UNKNOWNS * nth))),
    tracks: bundle.tracks.flatMap(({ point, views }, nth) => {
      const follower = followers[nth];
      return follower
        ? { views, point: along(point, less(follower.own, follower.drags.map(valueOf) as Triple), 1) }
        : [];
    }),
    control: bundle.control.map((own, nth) => ({ ...own, point: along(own.point, three(layout.point + 3 * nth), 1) })),
    offset: along(bundle.offset, three(layout.offset), 1),
  };
}

/** The normal equations of the cameras, the control points and the offset, not yet solved. */
export function normalsOf(bundle: Bundle, priors: Priors) {
  const normal = new NormalEquations(layoutOf(bundle).size);
  const followers = bundle.tracks.map((track) => eliminate(normal, bundle, track, priors.pixelSigma));
  observePriors(normal, bundle, priors);
  return { normal, followers };
}

/** A bundle adjustment by Gauss and Newton's method. `normal` is solved, so it gives covariances. */
export function adjust(bundle: Bundle, priors: Priors): { bundle: Bundle; normal: NormalEquations } {
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const { normal, followers } = normalsOf(bundle, priors);
    const steps = normal.solve();
    if (!steps) break;
    bundle = stepped(bundle, steps, followers);
    // The square of the step's length, in standard deviations.
    const gain = steps.reduce((sum, step, at) => sum + step * normal.right[at]!, 0);
    if (gain < 1e-4 * round ** 2 * Math.sqrt(normal.size)) return { bundle, normal };
  }
  throw new Refusal("rebuild.disagrees");
}
