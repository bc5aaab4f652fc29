import Delaunator from "delaunator";
import { volumeOf } from "#core/survey/surface/volume.ts";
import { median, report } from "./measure.ts";

const [POINTS, ROUNDS, SIDE] = [1_000_000, 5, 1000];

/** Points at random in a square, with its corners, on a plane that rises by `slope` to the east through its middle. */
function pointsOf(count: number, seed: number, slope: number) {
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const flat = Float64Array.from({ length: 2 * count }, () => SIDE * random());
  flat.set([0, 0, SIDE, 0, SIDE, SIDE, 0, SIDE]);
  const columnOf = (valueAt: (at: number) => number) => Float64Array.from({ length: count }, (_, at) => valueAt(at));
  return {
    flat,
    east: columnOf((at) => 541_000 + flat[2 * at]),
    north: columnOf((at) => 3_362_000 + flat[2 * at + 1]),
    height: columnOf((at) => 50 + slope * (flat[2 * at] - SIDE / 2)),
  };
}

function secondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

export const tinsOf = (count: number) =>
  [pointsOf(count, 1, 0.01), pointsOf(count, 20_261_231, -0.01)].map((points) => ({
    ...points,
    faces: new Delaunator(points.flat).triangles,
  }));

/** The indexes of faces are built inside the time: a copied column makes sure of that. */
export function secondsOfVolume([top, under]: ReturnType<typeof tinsOf>): number {
  // Two wedges, each 500 m long, 1,000 m wide and 10 m high at its end.
  const isRight = (volume: number) => Math.abs(volume - 2_500_000) < 0.01;
  return secondsOf(() => {
    const { cut, fill } = volumeOf({ ...top, north: top.north.slice() }, { ...under, north: under.north.slice() });
    if (!isRight(cut) || !isRight(fill)) throw new Error(`The volume is wrong: ${cut} and ${fill}.`);
  });
}

export function benchVolume(): void {
  const tins = tinsOf(POINTS);
  const rounds = Array.from({ length: ROUNDS }, () => [
    secondsOfVolume(tins),
    secondsOf(() => new Delaunator(tins[0].flat)),
  ]);
  const [ours, peer] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
  report({
    "Volume between two TINs, s (median)": { ours, delaunator: peer, target: "10 times", met: ours <= 10 * peer },
  });
}

if (process.argv[1] === import.meta.filename) benchVolume();
