import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, distorted, type Pixel, turned } from "#core/survey/photos/camera.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import { cross, inCamera, inverted, less, type Pose, type Scene, type Track } from "./scene.ts";

/** A pose's unknowns are a shift and then a turn, both in the grid's axes. */
export const POSE_UNKNOWNS = 6;
/** A lens's are the logarithms of its focal length and of fx / fy, and then these. */
const LINEAR = ["cx", "cy", "k1", "k2", "k3", "p1", "p2"] as const;
export const LENS_UNKNOWNS = 2 + LINEAR.length;

export const unknownsOf = (lens: Lens): number[] => [
  Math.log(lens.fy),
  Math.log(lens.fx / lens.fy),
  ...LINEAR.map((key) => lens[key]),
];

export function steppedLens(lens: Lens, steps: ArrayLike<number>): Lens {
  const moved = { ...lens, fx: lens.fx * Math.exp(steps[0]! + steps[1]!), fy: lens.fy * Math.exp(steps[0]!) };
  for (const [at, key] of LINEAR.entries()) moved[key] += steps[2 + at]!;
  return moved;
}

/** A lens states only how sure its focal length is. The rest is taken to be known in proportion. */
export function lensSigmasOf({ sigma, fx }: Lens): number[] {
  const share = Math.min(Math.max(sigma, 1e-4), 0.5);
  const slight = Math.min(share, 0.02);
  const radial = Math.min(10 * share, 0.3);
  return [
    share,
    slight / 4,
    (slight * fx) / 2,
    (slight * fx) / 2,
    radial,
    radial / 2,
    radial / 4,
    slight / 8,
    slight / 8,
  ];
}

/** One coordinate of a view: what was seen less what is computed, and how the computed grows with each unknown. */
export interface Equation {
  miss: number;
  byPoint: Triple;
  /** The pose's, and then the lens's. */
  byCamera: number[];
}

/** Null for a point behind the camera. */
export function equationsOf(lens: Lens, pose: Pose, point: Triple, pixel: Pixel): [Equation, Equation] | null {
  const [across, down, depth] = inCamera(pose, point);
  if (!(depth > 0)) return null;
  const [x, y, { fx, fy, cx, cy, k1, k2, k3, p1, p2 }] = [across / depth, down / depth, lens];
  const [[u, v], square] = [distorted(lens, x, y), x * x + y * y];
  const radial = 1 + square * (k1 + square * (k2 + square * k3));
  const growth = 2 * (k1 + square * (2 * k2 + 3 * square * k3));
  const mixed = growth * x * y + 2 * p1 * x + 2 * p2 * y;
  const powersOf = (slope: number) => [slope * square, slope * square ** 2, slope * square ** 3];
  function equation(miss: number, byX: number, byY: number, byLens: number[]): Equation {
    const byPoint = turned(pose.rotation, [byX / depth, byY / depth, -(byX * x + byY * y) / depth]);
    const byTurn = cross(byPoint, less(point, pose.position));
    return { miss, byPoint, byCamera: [-byPoint[0], -byPoint[1], -byPoint[2], ...byTurn, ...byLens] };
  }
  const lensOfU = [u - cx, u - cx, 1, 0, ...powersOf(fx * x), 2 * fx * x * y, fx * (square + 2 * x * x)];
  const lensOfV = [v - cy, 0, 0, 1, ...powersOf(fy * y), fy * (square + 2 * y * y), 2 * fy * x * y];
  return [
    equation(pixel[0] - u, fx * (radial + growth * x * x + 2 * p1 * y + 6 * p2 * x), fx * mixed, lensOfU),
    equation(pixel[1] - v, fy * mixed, fy * (radial + growth * y * y + 6 * p1 * y + 2 * p2 * x), lensOfV),
  ];
}

/** Where a track's views put its point, from a start nearby. Null if they do not settle it. */
export function settled({ lenses, poses }: Omit<Scene, "tracks">, { point, views }: Track): Triple | null {
  for (let round = 0; round < 6; round++) {
    const normal = Array<number>(9).fill(0);
    let right: Triple = [0, 0, 0];
    for (const { pose, pixel } of views) {
      const equations = equationsOf(lenses[poses[pose]!.lens]!, poses[pose]!, point, pixel);
      if (!equations) return null;
      for (const { miss, byPoint } of equations) {
        right = along(right, byPoint, miss);
        for (let at = 0; at < 9; at++) normal[at]! += byPoint[Math.floor(at / 3)]! * byPoint[at % 3]!;
      }
    }
    const inverse = inverted(normal);
    if (!inverse) return null;
    const step = turned(inverse, right);
    point = along(point, step, 1);
    if (step[0] * right[0] + step[1] * right[1] + step[2] * right[2] < 1e-4) return point;
  }
  return null;
}
