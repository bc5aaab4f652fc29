// Scenes whose truth is known. The projection is written out here, and owes nothing to the code under test.
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { planRebuild } from "#core/survey/photos/rebuild/plan.ts";
import { rebuiltTask } from "#core/survey/photos/rebuild/rebuilt-task.ts";
import type { PhotoTask } from "#core/survey/photos/task.ts";

export const SYSTEM = systemByCode(4547);
const ORIGIN = [541_200, 3_362_400, 20];
export const LENS = {
  width: 1600,
  height: 1200,
  fx: 1300,
  fy: 1300,
  cx: 803,
  cy: 596,
  k1: -0.1,
  k2: 0.03,
  k3: 0,
  p1: 0,
  p2: 0,
  sigma: 0.001,
};

export const plus = (a, b, by = 1) => a.map((part, axis) => part + by * b[axis]);
export const away = (a, b) => Math.hypot(...plus(a, b, -1));
const times = (a, b) =>
  [0, 3, 6].flatMap((row) => [0, 1, 2].map((at) => a[row] * b[at] + a[row + 1] * b[at + 3] + a[row + 2] * b[at + 6]));
const applied = (m, [x, y, z]) => [0, 3, 6].map((row) => m[row] * x + m[row + 1] * y + m[row + 2] * z);
const aboutX = (t) => [1, 0, 0, 0, Math.cos(t), -Math.sin(t), 0, Math.sin(t), Math.cos(t)];
const aboutZ = (t) => [Math.cos(t), -Math.sin(t), 0, Math.sin(t), Math.cos(t), 0, 0, 0, 1];

/** Normal deviates, the same for the same seed. */
function deviates(seed: number) {
  const uniform = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    const bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    return (((bits ^ (bits + Math.imul(bits ^ (bits >>> 7), bits | 61))) >>> 0) + 0.5) / 2 ** 32;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

export function projected({ position, rotation: r }, point, lens = LENS): [number, number] | null {
  const d = plus(point, position, -1);
  const [x, y, z] = [0, 1, 2].map((at) => r[at] * d[0] + r[at + 3] * d[1] + r[at + 6] * d[2]);
  const square = (x * x + y * y) / (z * z);
  const radial = 1 + lens.k1 * square + lens.k2 * square ** 2;
  const [u, v] = [lens.cx + (lens.fx * radial * x) / z, lens.cy + (lens.fy * radial * y) / z];
  return z > 0 && square < 1 && u > 2 && v > 2 && u < lens.width - 3 && v < lens.height - 3 ? [u, v] : null;
}

/** Metres east and north of the origin, 50 m up. */
export const BLOCK = [-12, 0, 12].flatMap((east) => [-12, 0, 12].map((north) => [east, north]));
export const LINE = [-20, -10, 0, 10, 20].map((east) => [east, 0]);
export const TARGETS = [
  [-14, -11, 1],
  [15, -10, -2],
  [13, 12, 3],
  [-12, 13, 0],
  [1, 2, 5],
].map((place) => plus(ORIGIN, place));

/** A flight's true cameras, its task with errors as large as it states, and its scene in a frame like COLMAP's. */
export function flight({ stations = BLOCK, seed = 1, sigma = 0.02, shared = 0, angle = 1 } = {}) {
  const normal = deviates(seed);
  const noise = (size) => [size * normal(), size * normal(), size * normal()];
  const cameras = stations.map(([east, north], nth) => ({
    position: plus(ORIGIN, [east, north, 50]),
    rotation: times(aboutZ(nth), aboutX(Math.PI + 0.15)),
  }));
  const common = noise(shared);
  const gimbal = aboutX((angle * normal() * Math.PI) / 180);
  const picture = { width: LENS.width, height: LENS.height, original: "photo-0", shown: "photo-0", thumbnail: [0, 1] };
  const photos = cameras.map(({ position, rotation }, nth) => ({
    name: `P${nth}`,
    time: null,
    source: "exif",
    lens: 0,
    position: plus(plus(position, common), noise(sigma)),
    rotation: times(gimbal, rotation),
    sigma: { plan: sigma, height: sigma, angle },
    depth: null,
    picture,
  }));
  const focal = LENS.fx * (1 + LENS.sigma * normal());
  const lenses = [{ ...LENS, fx: focal, fy: focal }];
  const sharedSigma = { plan: shared, height: shared };
  const task = {
    version: 1,
    kind: "photos",
    key: "k",
    stamp: "old",
    meridian: null,
    outline: [],
    lenses,
    photos,
    sharedSigma,
    notes: [],
  } as PhotoTask;

  const turn = times(aboutZ(2), aboutX(1));
  const inModel = (point) => plus([3, -1, 2], applied(turn, plus(point, ORIGIN, -1)), 0.07);
  const viewsOf = (point) =>
    cameras.flatMap((camera, pose) => {
      const pixel = projected(camera, point);
      return pixel ? { pose, pixel: plus(pixel, noise(0.3)) } : [];
    });
  const tracks = Array.from({ length: 150 }, () => plus(ORIGIN, [14 * normal(), 14 * normal(), 3 * normal()]))
    .map((point) => ({ point: inModel(point), colour: [9, 9, 9], views: viewsOf(point) }))
    .filter(({ views }) => views.length > 1);
  const poses = cameras.map(({ position, rotation }, photo) => ({
    photo,
    lens: 0,
    position: inModel(position),
    rotation: times(turn, rotation),
  }));
  const control = TARGETS.map(([east, north, height], nth) => ({
    name: `T${nth}`,
    east,
    north,
    height,
    marks: viewsOf(TARGETS[nth]).map(({ pose, pixel: [x, y] }) => ({ photo: `P${pose}`, x, y })),
  }));
  return { cameras, task, scene: { lenses, poses, tracks }, control };
}

export function rebuilt({ task, scene }: ReturnType<typeof flight>, points = [], own = SYSTEM, system = SYSTEM) {
  const plan = planRebuild(task, own, { points, system });
  return { ...rebuiltTask(plan, scene as never, { stamp: "new", madeAt: "2026-01-01T00:00:00Z", cloud: null }), plan };
}
