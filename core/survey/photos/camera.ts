import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Lens, Photo, PhotoTask } from "./task.ts";

/** Right and down from the middle of the top left pixel. */
export type Pixel = [x: number, y: number];

/** A photo that can be measured in. */
export interface Camera extends Pick<Photo, "name" | "sigma" | "depth"> {
  lens: Lens;
  position: Triple;
  rotation: number[];
}

export function cameraOf({ lenses }: Pick<PhotoTask, "lenses">, photo: Photo): Camera | null {
  const { name, sigma, depth, position, rotation } = photo;
  const lens = lenses[photo.lens ?? -1];
  return lens && position && rotation ? { name, sigma, depth, lens, position, rotation } : null;
}

export const camerasOf = (task: Pick<PhotoTask, "lenses" | "photos">): Map<string, Camera> =>
  new Map(task.photos.flatMap((photo) => cameraOf(task, photo) ?? []).map((camera) => [camera.name, camera]));

export const along = (from: Triple, way: Triple, by: number): Triple => [
  from[0] + by * way[0],
  from[1] + by * way[1],
  from[2] + by * way[2],
];

export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** From the camera's axes to the grid's. */
export const turned = (r: number[], [x, y, z]: Triple): Triple => [
  r[0]! * x + r[1]! * y + r[2]! * z,
  r[3]! * x + r[4]! * y + r[5]! * z,
  r[6]! * x + r[7]! * y + r[8]! * z,
];

/** A point in the camera's own axes. */
export function seenFrom({ position, rotation: r }: Camera, point: Triple): Triple {
  const [x, y, z] = along(point, position, -1);
  return [r[0]! * x + r[3]! * y + r[6]! * z, r[1]! * x + r[4]! * y + r[7]! * z, r[2]! * x + r[5]! * y + r[8]! * z];
}

/** From a ray's slopes, x/z and y/z. */
export function distorted({ fx, fy, cx, cy, k1, k2, k3, p1, p2 }: Lens, x: number, y: number): Pixel {
  const square = x * x + y * y;
  const radial = 1 + square * (k1 + square * (k2 + square * k3));
  return [
    cx + fx * (x * radial + 2 * p1 * x * y + p2 * (square + 2 * x * x)),
    cy + fy * (y * radial + p1 * (square + 2 * y * y) + 2 * p2 * x * y),
  ];
}

const reaches = new WeakMap<Lens, number>();
const WIDEST_SLOPE = 4;

/** Past this slope the lens's polynomial turns back, and would bring what lies far outside the photo into it. */
function reachOf(lens: Lens): number {
  if (!reaches.has(lens)) {
    const grows = (square: number) => 1 + square * (3 * lens.k1 + square * (5 * lens.k2 + 7 * square * lens.k3)) > 0.02;
    let slope = 0;
    while (slope < WIDEST_SLOPE && grows((slope + 0.002) ** 2)) slope += 0.002;
    reaches.set(lens, slope);
  }
  return reaches.get(lens)!;
}

/** Null for a point behind the camera or far to its side. It may still lie outside the photo. */
export function pixelOf(camera: Camera, point: Triple): Pixel | null {
  const [x, y, z] = seenFrom(camera, point);
  return z > 0 && Math.hypot(x, y) <= z * reachOf(camera.lens) ? distorted(camera.lens, x / z, y / z) : null;
}

export const isWithin = ({ width, height }: Pick<Lens, "width" | "height">, [x, y]: Pixel): boolean =>
  x >= -0.5 && y >= -0.5 && x <= width - 0.5 && y <= height - 0.5;

/** Where the photo shows a point, if it does. Whether something hides it is not known. */
export function shownAt(camera: Camera, point: Triple): Pixel | null {
  const pixel = pixelOf(camera, point);
  return pixel && isWithin(camera.lens, pixel) ? pixel : null;
}

/** The slopes of a pixel's ray, by Newton's method. Where the lens has no ray for it, those of the nearest one. */
export function undistorted(lens: Lens, [u, v]: Pixel): [x: number, y: number] {
  const [step, reach] = [1e-7, reachOf(lens)];
  let [x, y] = [0, 0];
  for (let round = 0; round < 30; round++) {
    const [[a, b], right, down] = [distorted(lens, x, y), distorted(lens, x + step, y), distorted(lens, x, y + step)];
    if (Math.hypot(u - a, v - b) < 1e-8) break;
    const [ax, bx, ay, by] = [right[0] - a, right[1] - b, down[0] - a, down[1] - b];
    const scale = step / (ax * by - ay * bx);
    [x, y] = [x + scale * (by * (u - a) - ay * (v - b)), y + scale * (ax * (v - b) - bx * (u - a))];
    const shrink = Math.min(reach / Math.hypot(x, y), 1);
    [x, y] = [x * shrink, y * shrink];
  }
  return [x, y];
}

/** In the grid's axes, and of unit length. */
export function rayOf({ lens, rotation }: Camera, pixel: Pixel): Triple {
  const [x, y] = undistorted(lens, pixel);
  const length = Math.hypot(x, y, 1);
  return turned(rotation, [x / length, y / length, 1 / length]);
}
