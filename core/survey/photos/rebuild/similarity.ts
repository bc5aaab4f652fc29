import { determinant, Matrix, SingularValueDecomposition } from "ml-matrix";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, dot, turned } from "#core/survey/photos/camera.ts";
import { distance, less, product, type Scene, type Track, transposed } from "./scene.ts";

export interface Similarity {
  scale: number;
  turn: number[];
  shift: Triple;
}

/** The same place, or the same attitude, in two frames. `sigma` is a length in the second, or in radians. */
export interface Match<Kind> {
  from: Kind;
  to: Kind;
  sigma: number;
}

export const carried = ({ scale, turn, shift }: Similarity, point: Triple): Triple =>
  along(shift, turned(turn, point), scale);

export const carriedTracks = <Tie extends Track>(by: Similarity, tracks: Tie[]): Tie[] =>
  tracks.map((track) => ({ ...track, point: carried(by, track.point) }));

export const carriedScene = (by: Similarity, { lenses, poses, tracks }: Scene): Scene => ({
  lenses,
  poses: poses.map((pose) => ({
    ...pose,
    position: carried(by, pose.position),
    rotation: product(by.turn, pose.rotation),
  })),
  tracks: carriedTracks(by, tracks),
});

/** The turn nearest to a matrix, by Kabsch's method. */
export function nearestTurn(sums: number[]): number[] {
  const { leftSingularVectors: u, rightSingularVectors: v } = new SingularValueDecomposition(
    Matrix.from1DArray(3, 3, sums),
  );
  return u
    .mmul(Matrix.diag([1, 1, Math.sign(determinant(u) * determinant(v))]))
    .mmul(v.transpose())
    .to1DArray();
}

/** By weighted least squares, with Horn's symmetric scale. All the attitudes together weigh as one. Null with no scale. */
export function similarityOf(places: Match<Triple>[], attitudes: Match<number[]>[] = []): Similarity | null {
  const total = places.reduce((sum, { sigma }) => sum + sigma ** -2, 0);
  const [from, to] = (["from", "to"] as const).map((side) => {
    const mean = places.reduce((sum: Triple, place) => along(sum, place[side], place.sigma ** -2 / total), [0, 0, 0]);
    const arms = places.map((place) => along([0, 0, 0], less(place[side], mean), 1 / place.sigma));
    return { mean, arms, spread: Math.sqrt(arms.reduce((sum, arm) => sum + dot(arm, arm), 0)) };
  });
  const scale = to!.spread / from!.spread;
  if (places.length < 2 || !(to!.spread > 1e-3 && scale < Infinity)) return null;
  const terms = [
    ...to!.arms.map((arm, nth) => arm.flatMap((part) => along([0, 0, 0], from!.arms[nth]!, scale * part))),
    ...attitudes.map((each) =>
      product(each.to, transposed(each.from)).map((value) => value / (2 * attitudes.length * each.sigma ** 2)),
    ),
  ];
  const turn = nearestTurn(terms.reduce((sums, term) => sums.map((sum, at) => sum + term[at]!)));
  return { scale, turn, shift: along(to!.mean, turned(turn, from!.mean), -scale) };
}

const TRIALS = 300;

/** The fit of all the places or of some three, whichever the rest agree with best, so that blunders do not pull it. */
export function robustSimilarityOf(places: Match<Triple>[], attitudes: Match<number[]>[]): Similarity | null {
  let seed = 1;
  const any = () => places[(seed = (seed * 48_271) % 2_147_483_647) % places.length]!;
  const threes = Array.from({ length: places.length > 3 ? TRIALS : 0 }, () => [...new Set([any(), any(), any()])]);
  let best: { fit: Similarity | null; cost: number } = { fit: null, cost: Infinity };
  for (const chosen of [places, ...threes.filter(({ length }) => length === 3)]) {
    const fit = similarityOf(chosen, attitudes);
    if (!fit) continue;
    const misses = places.map(({ from, to, sigma }) => distance(carried(fit, from), to) / sigma);
    const cost = misses.reduce((sum, miss) => sum + Math.log1p(miss ** 2), 0);
    if (cost < best.cost) best = { fit, cost };
  }
  return best.fit;
}
