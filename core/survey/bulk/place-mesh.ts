import { determinant, Matrix as Numbers, SingularValueDecomposition } from "ml-matrix";
import { Refusal } from "#core/geodesy/refusal.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { outlineOfBox } from "./bulk.ts";
import type { MeshManifest, Triple } from "./manifest.ts";
import { applied, type Matrix, movedBox, product, translation } from "./matrix.ts";

/** The model's own zero goes to `origin`, and its north to `azimuth`, in degrees clockwise from grid north. */
export function byOrigin(origin: Triple, azimuth: number, scale: number): Matrix {
  const [sin, cos] = [scale * Math.sin(azimuth * RADIANS_PER_DEGREE), scale * Math.cos(azimuth * RADIANS_PER_DEGREE)];
  return [cos, -sin, 0, 0, sin, cos, 0, 0, 0, 0, scale, 0, ...origin, 1];
}

export interface Pair {
  from: Triple;
  to: Triple;
}

const meanOf = (points: Triple[]) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis]!, 0) / points.length) as Triple;

/** The turn that fits best, by Kabsch's method. Points in a line leave a roll about it open. */
function freeTurn(from: number[][], to: number[][]): Matrix {
  const {
    leftSingularVectors: u,
    rightSingularVectors: v,
    diagonal,
  } = new SingularValueDecomposition(new Numbers(to).transpose().mmul(new Numbers(from)));
  if (!(diagonal[1]! > 1e-4 * diagonal[0]!)) throw new Refusal("terrain.pairsInLine");
  const turn = u.mmul(Numbers.diag([1, 1, Math.sign(determinant(u) * determinant(v))])).mmul(v.transpose());
  return [...[0, 1, 2].flatMap((column) => [...turn.getColumn(column), 0]), 0, 0, 0, 1];
}

function levelTurn(from: number[][], to: number[][]): Matrix {
  const sumOf = (term: (a: number[], b: number[]) => number) => from.reduce((sum, a, at) => sum + term(a, to[at]!), 0);
  const [cos, sin] = [sumOf((a, b) => a[0]! * b[0]! + a[1]! * b[1]!), sumOf((a, b) => a[1]! * b[0]! - a[0]! * b[1]!)];
  if (!(Math.hypot(cos, sin) > 1e-12)) throw new Refusal("terrain.pairsInLine");
  return byOrigin([0, 0, 0], Math.atan2(sin, cos) / RADIANS_PER_DEGREE, 1);
}

/** A turn, a scale and a shift by least squares. Two pairs cannot settle a tilt, so they keep the model level. */
export function byPairs(pairs: Pair[]): { matrix: Matrix; scale: number; residuals: number[] } {
  if (pairs.length < 2) throw new Refusal("terrain.pairsInLine");
  const [start, end] = [meanOf(pairs.map(({ from }) => from)), meanOf(pairs.map(({ to }) => to))];
  const from = pairs.map((pair) => pair.from.map((value, axis) => value - start[axis]!) as Triple);
  const to = pairs.map((pair) => pair.to.map((value, axis) => value - end[axis]!));
  const turn = pairs.length > 2 ? freeTurn(from, to) : levelTurn(from, to);
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, axis) => sum + value * b[axis]!, 0);
  const scale =
    from.reduce((sum, each, at) => sum + dot(applied(turn, each), to[at]!), 0) /
    from.reduce((sum, each) => sum + dot(each, each), 0);
  if (!(scale > 0)) throw new Refusal("terrain.pairsInLine");
  const matrix = product(byOrigin(end, 0, scale), turn, translation(start.map((value) => -value) as Triple));
  const residuals = pairs.map((pair) =>
    Math.hypot(...applied(matrix, pair.from).map((value, axis) => value - pair.to[axis]!)),
  );
  return { matrix, scale, residuals };
}

export function placedMesh(manifest: MeshManifest, matrix: Matrix): MeshManifest {
  if (manifest.isGeocentric) throw new Refusal("terrain.meshOnEarth");
  const isAffine = [3, 7, 11].every((at) => matrix[at] === 0) && matrix[15] === 1;
  if (!isAffine || determinant(Numbers.from1DArray(4, 4, matrix)) === 0) throw new Refusal("terrain.placementFlat");
  return { ...manifest, matrix, outline: outlineOfBox(movedBox(matrix, manifest.nodes[0]!.box)) };
}
