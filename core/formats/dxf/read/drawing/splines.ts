import type { Budget } from "./limits.ts";
import type { Spline, Vec } from "./model.ts";
import { boxOf, cross, distance, lengthOf, minus, plus, scaled, unit } from "./space.ts";

type Curve = Pick<Spline, "degree" | "controls" | "knots" | "weights">;

const HIGHEST_DEGREE = 25;
/** A span becomes at most 2 to this power chords. */
const DEEPEST = 8;
/** A fit point's pull falls to about a quarter at each neighbour, so this many stand in for going round for ever. */
const WRAPPED_FITS = 16;

/** The cubic through the points with a continuous curvature, by chord length, as AutoCAD makes it. */
function throughFits({ fits, startTangent, endTangent, closed }: Spline): Curve {
  const own = fits.filter((fit, i) => i === 0 || distance(fit, fits[i - 1]!) > 0);
  const isLoop = closed && own.length > 2;
  if (isLoop && distance(own[0]!, own.at(-1)!) === 0) own.pop();
  const pad = isLoop ? WRAPPED_FITS : 0;
  const length = own.length + (isLoop ? 2 * pad + 1 : 0);
  const points = Array.from({ length }, (_, i) => own[(i + pad * (own.length - 1)) % own.length]!);
  if (length < 2) return { degree: 3, controls: [], knots: [], weights: [] };
  const last = length - 1;
  const spans = points.slice(1).map((point, i) => distance(point, points[i]!));
  const slopes = spans.map((span, i) => scaled(minus(points[i + 1]!, points[i]!), 1 / span));

  // A tridiagonal system gives the tangent at each point. An end without a tangent has no curvature.
  function equation(i: number): [before: number, own: number, after: number, sum: Vec] {
    const given = i === 0 ? startTangent : i === last ? endTangent : undefined;
    if (given && lengthOf(given) > 0) return [0, 1, 0, unit(given)];
    if (i === 0) return [0, 2, 1, scaled(slopes[0]!, 3)];
    if (i === last) return [1, 2, 0, scaled(slopes[i - 1]!, 3)];
    const [a, b] = [spans[i - 1]!, spans[i]!];
    return [b, 2 * (a + b), a, plus(scaled(slopes[i - 1]!, 3 * b), slopes[i]!, 3 * a)];
  }
  const ratios: number[] = [];
  const tangents: Vec[] = [];
  for (let i = 0; i <= last; i++) {
    const [before, middle, after, sum] = equation(i);
    const pivot = middle - before * (ratios[i - 1] ?? 0);
    ratios.push(after / pivot);
    tangents.push(scaled(plus(sum, tangents[i - 1] ?? sum, -before), 1 / pivot));
  }
  for (let i = last - 1; i >= 0; i--) tangents[i] = plus(tangents[i]!, tangents[i + 1]!, -ratios[i]!);

  const controls = [points[pad]!];
  const knots = [pad, pad, pad, pad];
  for (let i = pad; i < last - pad; i++) {
    const [to, third] = [points[i + 1]!, spans[i]! / 3];
    controls.push(plus(points[i]!, tangents[i]!, third), plus(to, tangents[i + 1]!, -third), to);
    knots.push(i + 1, i + 1, i + 1);
  }
  return { degree: 3, controls, knots: [...knots, last - pad], weights: [] };
}

/** De Boor's algorithm, in homogeneous coordinates. */
function evaluator({ degree, controls, knots, weights }: Curve): (span: number, t: number) => Vec {
  const work = new Float64Array(4 * (degree + 1));
  return (span, t) => {
    for (let j = 0; j <= degree; j++) {
      const weight = weights[span - degree + j] ?? 1;
      for (let k = 0; k < 3; k++) work[4 * j + k] = controls[span - degree + j]![k]! * weight;
      work[4 * j + 3] = weight;
    }
    for (let round = 1; round <= degree; round++) {
      for (let j = degree; j >= round; j--) {
        const from = knots[span - degree + j]!;
        const part = (t - from) / (knots[span + j + 1 - round]! - from);
        for (let k = 4 * j; k < 4 * j + 4; k++) work[k] = work[k - 4]! + part * (work[k]! - work[k - 4]!);
      }
    }
    const weight = work[4 * degree + 3]!;
    return [work[4 * degree]! / weight, work[4 * degree + 1]! / weight, work[4 * degree + 2]! / weight];
  };
}

function offChord(from: Vec, to: Vec, point: Vec): number {
  const [chord, reach] = [minus(to, from), minus(point, from)];
  return lengthOf(chord) > 0 ? lengthOf(cross(unit(chord), reach)) : lengthOf(reach);
}

/** Empty when the numbers make no curve. */
export function splinePoints(spline: Spline, tolerance: number, budget: Budget): Vec[] {
  const curve: Curve = spline.controls.length > 0 ? { ...spline } : throughFits(spline);
  const { degree, controls } = curve;
  const count = controls.length;
  if (!Number.isInteger(degree) || degree < 1 || degree > HIGHEST_DEGREE || count <= degree) return [];
  if (curve.knots.length === 0) {
    curve.knots = Array.from({ length: count + degree + 1 }, (_, i) => Math.min(Math.max(i, degree), count));
  }
  const { knots } = curve;
  if (knots.length !== count + degree + 1 || knots.some((knot, i) => knot < (knots[i - 1] ?? knot))) return [];

  const [minX, minY, maxX, maxY] = boxOf(controls);
  const size = Math.hypot(maxX - minX, maxY - minY);
  const allowed = Math.max(Math.min(tolerance, size / 2000), size * 1e-7, 1e-9);
  const evaluate = evaluator(curve);
  const points: Vec[] = [];
  function divide(span: number, t0: number, from: Vec, t1: number, to: Vec, depth: number): void {
    budget.spend(10 + degree * degree);
    const t = (t0 + t1) / 2;
    const middle = evaluate(span, t);
    // The middle of an S lies on its chord, so every curved span is divided at least twice.
    if (degree === 1 || depth === DEEPEST || (depth >= 2 && !(offChord(from, to, middle) > allowed))) {
      points.push(to);
      return;
    }
    divide(span, t0, from, t, middle, depth + 1);
    divide(span, t, middle, t1, to, depth + 1);
  }
  for (let span = degree; span < count; span++) {
    const [t0, t1] = [knots[span]!, knots[span + 1]!];
    if (t0 === t1) continue;
    if (points.length === 0) points.push(evaluate(span, t0));
    divide(span, t0, points.at(-1)!, t1, evaluate(span, t1), 0);
  }
  return points;
}
