import { determinant, Matrix, SingularValueDecomposition } from "ml-matrix";
import { RADIANS_PER_ARC_SECOND } from "#core/geodesy/helmert.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { GeocentricSimilarity, GridPoint, PlaneSimilarity, Triple } from "./calibration.ts";
import { centreOf } from "./spread.ts";

/** By least squares, every point with the same weight. */
export function fitPlane(from: GridPoint[], to: GridPoint[]): PlaneSimilarity {
  const [origin, centre] = [centreOf(from), centreOf(to)];
  let [dot, cross, squares] = [0, 0, 0];
  from.forEach((point, i) => {
    const [n, e] = [point.north - origin.north, point.east - origin.east];
    const [north, east] = [to[i]!.north - centre.north, to[i]!.east - centre.east];
    dot += n * north + e * east;
    cross += n * east - e * north;
    squares += n * n + e * e;
  });
  return {
    origin,
    shift: { north: centre.north - origin.north, east: centre.east - origin.east },
    rotation: Math.atan2(cross, dot) / RADIANS_PER_DEGREE,
    scale: Math.hypot(dot, cross) / squares,
  };
}

type Solid = Pick<GeocentricSimilarity, "translation" | "rotation" | "scale">;

/** Between geocentric metres, by Umeyama's closed form, which holds for rotations of any size. */
export function fitSolid(from: Triple[], to: Triple[]): Solid {
  const [source, target] = [new Matrix(from), new Matrix(to)];
  const [origin, centre] = [source.mean("column"), target.mean("column")];
  source.subRowVector(origin);
  target.subRowVector(centre);
  const svd = new SingularValueDecomposition(target.transpose().mmul(source));
  const [u, v] = [svd.leftSingularVectors, svd.rightSingularVectors];
  // Control is nearly flat, so its mirror image fits about as well. Only a rotation will do.
  const signs = [1, 1, Math.sign(determinant(u) * determinant(v))];
  const turn = u.mmul(Matrix.diag(signs)).mmul(v.transpose());
  const scale = svd.diagonal.reduce((sum, value, i) => sum + value * signs[i]!, 0) / source.norm("frobenius") ** 2;
  const turned = turn.mmul(Matrix.columnVector(origin));
  const angles = [
    Math.atan2(-turn.get(1, 2), turn.get(2, 2)),
    Math.asin(turn.get(0, 2)),
    Math.atan2(-turn.get(0, 1), turn.get(0, 0)),
  ];
  return {
    translation: centre.map((value, i) => value - scale * turned.get(i, 0)) as Triple,
    rotation: angles.map((angle) => angle / RADIANS_PER_ARC_SECOND) as Triple,
    scale,
  };
}
