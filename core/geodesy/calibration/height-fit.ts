import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { GridPoint, HeightPolynomial } from "./calibration.ts";
import { centreOf, spreadOf } from "./spread.ts";

/** The power of length in each term. */
const POWERS = [0, 1, 1, 2, 2, 2];
/** Past this, a millimetre at the control is metres between its points. */
const WORST_CONDITION = 1e4;

/** By least squares, with one, three or six terms. */
export function fitHeights(points: GridPoint[], corrections: number[], terms: number): HeightPolynomial {
  const origin = centreOf(points);
  const reach = spreadOf(points).along || 1;
  const rows = points.map(({ north, east }) => {
    const [n, e] = [(north - origin.north) / reach, (east - origin.east) / reach];
    return [1, n, e, n * n, n * e, e * e].slice(0, terms);
  });
  const svd = new SingularValueDecomposition(new Matrix(rows));
  if (!(svd.condition < WORST_CONDITION)) throw new Refusal("controlOnCurve");
  const solved = svd.solve(Matrix.columnVector(corrections)).to1DArray();
  return { origin, coefficients: solved.map((value, i) => value / reach ** POWERS[i]!) };
}
