import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, dot } from "#core/survey/photos/camera.ts";
import { MARK_SIGMA } from "#core/survey/photos/intersect.ts";
import { quantile } from "#core/survey/strays.ts";
import {
  adjust,
  type Anchor,
  type Attitude,
  type Bundle,
  combinationsOf,
  layoutOf,
  missOf,
  type Priors,
} from "./bundle.ts";
import { POSE_UNKNOWNS } from "./collinearity.ts";
import type { NormalEquations } from "./normal-equations.ts";
import {
  distance,
  extentOf,
  less,
  reprojectionOf,
  type Scene,
  thinned,
  type Track,
  transposed,
  turnBetween,
} from "./scene.ts";
import {
  carried,
  carriedScene,
  carriedTracks,
  nearestTurn,
  robustSimilarityOf,
  type Similarity,
} from "./similarity.ts";

/** What is known of a scene besides its photos. `control` is in the scene's frame, and the rest in the grid. */
export interface Known extends Pick<Priors, "lenses" | "anchors" | "attitudes" | "offsetSigma"> {
  control: Track[];
}

export interface Tied {
  /** Brings what was left in the scene's frame near to its adjusted place. */
  start: Similarity;
  bundle: Bundle;
  priors: Priors;
  normal: NormalEquations;
  leftOut: Anchor[];
  /** How many times worse than they say the given positions had to be taken. */
  doubt: number;
  /** How many times more than their sigmas lead one to expect those that were used still miss. At least 1. */
  excess: number;
  /** The control points moved all the cameras further than their shared sigma allows. */
  isShifted: boolean;
}

/** The root of chi-squared with three degrees of freedom: what one in a thousand passes, and its median. */
const [BLUNDER, USUAL] = [4.03, 1.54];
const MOST_DOUBT = 40;
const MOST_TURN_SIGMA = 5 * RADIANS_PER_DEGREE;
const MOST_SCALE_SIGMA = 0.1;

const ofKind = (anchors: Anchor[], kind: Anchor["kind"]) => anchors.filter((anchor) => anchor.kind === kind);

/** Baarda's test: a residual over its own standard deviation, along those ways in which the others check it. */
function scoreOf({ bundle, normal }: Pick<Tied, "bundle" | "normal">, anchor: Anchor) {
  const { sigma } = anchor;
  const checked = normal
    .covarianceOf(combinationsOf(bundle, anchor))
    .map((row, a) => row.map((value, b) => Number(a === b) - value / (sigma[a]! * sigma[b]!)));
  const ways = new EigenvalueDecomposition(new Matrix(checked), { assumeSymmetric: true });
  const miss = missOf(bundle, anchor).map((part, axis) => part / sigma[axis]!) as Triple;
  const parts = ways.realEigenvalues.flatMap((share, nth) =>
    share > 1e-4 ? dot(ways.eigenvectorMatrix.getColumn(nth) as Triple, miss) / Math.sqrt(share) : [],
  );
  return { anchor, score: Math.hypot(...parts), checks: parts.length };
}

/** Leaves out the worst until the rest agree. If too many would go, it is their sigmas that are wrong. */
function withoutBlunders(first: Bundle, given: Priors) {
  const spare = Math.min(Math.floor(given.anchors.length / 3), given.anchors.length - 3);
  let [bundle, doubt, leftOut] = [first, 1, [] as Anchor[]];
  while (doubt <= MOST_DOUBT) {
    const kept = given.anchors.filter((anchor) => !leftOut.includes(anchor));
    const anchors = kept.map((anchor) => ({ ...anchor, sigma: along([0, 0, 0], anchor.sigma, doubt) }));
    const priors = { ...given, anchors };
    const fit = adjust(bundle, priors);
    bundle = fit.bundle;
    const tests = anchors.map((anchor, nth) => ({ ...scoreOf(fit, anchor), anchor: kept[nth]! }));
    const scores = tests.map(({ score }) => score);
    const [worst, usual] = [Math.max(...scores), quantile(scores, 0.5) / USUAL];
    const checks = tests.reduce((sum, test) => sum + test.checks, 0);
    const excess = Math.max(Math.hypot(...scores) / Math.sqrt(checks || 1), 1);
    // If those that stay still agree badly, those that went were only the worst of a bad lot.
    if (worst <= BLUNDER || checks === 0) {
      if (leftOut.length < 2 || excess < 1.3) return { ...fit, priors, leftOut, doubt, excess };
      [doubt, leftOut] = [doubt * excess, []];
      continue;
    }
    // Among few, one blunder spoils the residuals of all the rest.
    const isMany = tests.length >= 20;
    const failed = tests.filter(({ score }) => score > BLUNDER && score >= (isMany ? 0.7 : 1) * worst);
    if (
      failed.length > 0 &&
      leftOut.length + failed.length <= spare &&
      !(isMany && usual > 1.5 && worst < 2 * BLUNDER * usual)
    )
      leftOut = [...leftOut, ...failed.map(({ anchor }) => anchor)];
    else [doubt, leftOut] = [doubt * Math.max(usual, 1.5), []];
  }
  throw new Refusal("rebuild.disagrees");
}

/** The fit in which the control points alone say where the scene is, if two or more agree that the cameras are elsewhere. */
function shiftedFit(first: Bundle, priors: Priors) {
  const agree = (anchors: Anchor[]) => ofKind(anchors, "control").length >= 2 && ofKind(anchors, "camera").length > 0;
  if (!agree(priors.anchors)) return null;
  const free = 100 * priors.slack[0];
  const fit = orRefusal(() => withoutBlunders(first, { ...priors, offsetSigma: [free, free, free] }));
  if (fit instanceof Refusal || !agree(fit.priors.anchors)) return null;
  const deviations = fit.bundle.offset.map((part, axis) => {
    const variance = fit.normal.covarianceOf([{ columns: [layoutOf(first).offset + axis], factors: [1] }])[0]![0]!;
    return part / Math.sqrt(variance + priors.offsetSigma[axis]! ** 2);
  });
  return Math.hypot(...deviations) > BLUNDER ? fit : null;
}

function checkSettled({ bundle: { poses }, normal }: Pick<Tied, "bundle" | "normal">): void {
  const turns = [3, 4, 5].map((part) => ({
    columns: poses.map((_, nth) => POSE_UNKNOWNS * nth + part),
    factors: poses.map(() => 1 / poses.length),
  }));
  const lengths = poses.map(({ position }) => distance(position, poses[0]!.position));
  const far = lengths.indexOf(Math.max(...lengths));
  const way = along([0, 0, 0], less(poses[far]!.position, poses[0]!.position), lengths[far]! ** -2);
  const stretch = {
    columns: [0, far].flatMap((nth) => [0, 1, 2].map((axis) => POSE_UNKNOWNS * nth + axis)),
    factors: [...less([0, 0, 0], way), ...way],
  };
  const [scale, ...turn] = normal.covarianceOf([stretch, ...turns]).map((row, at) => Math.sqrt(row[at]!));
  if (!(scale! < MOST_SCALE_SIGMA)) throw new Refusal("rebuild.scaleOpen");
  if (!(Math.max(...turn) < MOST_TURN_SIGMA)) throw new Refusal("rebuild.turnOpen");
}

/** With nothing to tie it to, a scene keeps its size, and is turned so that its photos' tops are up. */
function uprightOf({ poses }: Scene): Similarity {
  const sums = poses.map(({ rotation }) => rotation).reduce((a, b) => a.map((value, at) => value + b[at]!));
  const [right, down, forward] = [0, 3, 6].map((at) => transposed(sums).slice(at, at + 3));
  return { scale: 1, turn: nearestTurn([...right!, ...forward!, ...down!.map((part) => -part)]), shift: [0, 0, 0] };
}

function startOf(scene: Scene, { anchors, attitudes, control, offsetSigma }: Known) {
  const places = anchors.map(({ kind, index, given, sigma }) => ({
    from: kind === "camera" ? scene.poses[index]!.position : control[index]!.point,
    to: given,
    sigma: Math.hypot(...sigma, ...(kind === "camera" ? offsetSigma : [])),
  }));
  const turns = attitudes.map(({ pose, rotation, sigma }) => ({
    from: scene.poses[pose]!.rotation,
    to: rotation,
    sigma,
  }));
  const start = anchors.length > 0 ? robustSimilarityOf(places, turns) : uprightOf(scene);
  if (!start) throw new Refusal("rebuild.scaleOpen");
  const extent = start.scale * extentOf(scene);
  const misses = places.map(({ from, to }) => distance(carried(start, from), to));
  const usualOf = (kind: Anchor["kind"]) =>
    quantile(
      misses.filter((_, nth) => anchors[nth]!.kind === kind),
      0.5,
    );
  const usual = { camera: usualOf("camera"), control: usualOf("control") };
  // These are so far off that the adjustment would not find its way back from them.
  const wild = anchors.filter(
    ({ kind }, nth) => misses[nth]! > Math.max(8 * usual[kind], 8 * places[nth]!.sigma, extent / 10),
  );
  return { start, extent, wild: anchors.length - wild.length >= 3 ? wild : [] };
}

/** Adjusts a scene together with the given positions, attitudes, lenses and control points. */
export function tie(whole: Scene, known: Known): Tied {
  const scene = { ...whole, tracks: thinned(whole) };
  const { start, extent, wild } = startOf(scene, known);
  const first: Bundle = {
    ...carriedScene(start, scene),
    control: carriedTracks(start, known.control),
    offset: [0, 0, 0],
  };
  const isFree = known.anchors.length === 0;
  const agrees = ({ pose, rotation, sigma }: Attitude) =>
    Math.hypot(...turnBetween(first.poses[pose]!.rotation, rotation)) < 5 * sigma + RADIANS_PER_DEGREE;
  const priors: Priors = {
    lenses: known.lenses,
    anchors: known.anchors.filter((anchor) => !wild.includes(anchor)),
    attitudes: isFree ? [] : known.attitudes.filter(agrees),
    offsetSigma: known.offsetSigma.map((sigma) => Math.max(sigma, 1e-6 * extent)) as Triple,
    // Twice what is seen, since the errors of tie points near one another are not independent.
    pixelSigma: Math.max(2 * reprojectionOf(scene), MARK_SIGMA),
    slack: isFree ? [extent / 10, 0.1] : [10 * extent, 3],
  };
  const shifted = shiftedFit(first, priors);
  const fit = shifted ?? withoutBlunders(first, priors);
  if (!isFree) checkSettled(fit);
  return { ...fit, start, leftOut: [...wild, ...fit.leftOut], isShifted: shifted !== null };
}
