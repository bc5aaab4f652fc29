import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, type Camera, distorted, dot, type Pixel, turned } from "#core/survey/photos/camera.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import { quantile } from "#core/survey/strays.ts";

export interface Pose extends Pick<Camera, "position" | "rotation"> {
  /** Its places among the task's photos, and among the scene's lenses. */
  photo: number;
  lens: number;
}

export interface View {
  /** Its place among the scene's poses. */
  pose: number;
  pixel: Pixel;
}

/** A point, and where the photos show it. */
export interface Track {
  point: Triple;
  views: View[];
}

/** Photos that have been oriented to one another, in any frame. */
export interface Scene<Tie extends Track = Track> {
  lenses: Lens[];
  poses: Pose[];
  tracks: Tie[];
}

export type ColouredTrack = Track & { colour: Triple };

export const less = (a: Triple, b: Triple): Triple => along(a, b, -1);
export const distance = (a: Triple, b: Triple): number => Math.hypot(...less(a, b));

export const cross = (a: Triple, b: Triple): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

// Matrices here are 3 by 3, row by row.

export const transposed = (m: number[]): number[] => [0, 3, 6, 1, 4, 7, 2, 5, 8].map((at) => m[at]!);

export const product = (a: number[], b: number[]): number[] =>
  [0, 3, 6].flatMap((row) => turned(transposed(b), a.slice(row, row + 3) as Triple));

/** Null for one that is singular, or nearly. */
export function inverted(m: number[]): number[] | null {
  const [a, b, c] = [m.slice(0, 3), m.slice(3, 6), m.slice(6)] as [Triple, Triple, Triple];
  const volume = dot(a, cross(b, c));
  if (!(volume > 1e-12 * (m[0]! + m[4]! + m[8]!) ** 3)) return null;
  return transposed([...cross(b, c), ...cross(c, a), ...cross(a, b)]).map((value) => value / volume);
}

/** The turn about a vector by its length in radians, by Rodrigues' formula. */
export function turnOf(vector: Triple): number[] {
  const angle = Math.hypot(...vector);
  const [x, y, z] = vector.map((part) => part / (angle || 1)) as Triple;
  const skew = [0, -z, y, z, 0, -x, -y, x, 0];
  const square = product(skew, skew);
  return skew.map((value, at) => Number(at % 4 === 0) + Math.sin(angle) * value + (1 - Math.cos(angle)) * square[at]!);
}

/** The vector of the turn that brings one attitude to another. Its way is lost at a half turn, but not its length. */
export function turnBetween(from: number[], to: number[]): Triple {
  const m = product(to, transposed(from));
  const axis: Triple = [m[7]! - m[5]!, m[2]! - m[6]!, m[3]! - m[1]!];
  const length = Math.hypot(...axis);
  const angle = Math.atan2(length, m[0]! + m[4]! + m[8]! - 1);
  return length > 0 ? along([0, 0, 0], axis, angle / length) : [angle, 0, 0];
}

export const inCamera = ({ position, rotation }: Pose, point: Triple): Triple =>
  turned(transposed(rotation), less(point, position));

/** How far the photos show their tie points from where the poses put them: the mean, in pixels. */
export function reprojectionOf({ lenses, poses, tracks }: Scene): number {
  let [sum, count] = [0, 0];
  for (const { point, views } of tracks)
    for (const { pose, pixel } of views) {
      const [x, y, z] = inCamera(poses[pose]!, point);
      const [u, v] = distorted(lenses[poses[pose]!.lens]!, x / z, y / z);
      [sum, count] = [sum + Math.hypot(u - pixel[0], v - pixel[1]), count + 1];
    }
  return sum / count;
}

/** For each pose, the median depth of its tie points. */
export function depthsOf({ poses, tracks }: Scene): number[] {
  const depths = poses.map((): number[] => []);
  for (const { point, views } of tracks)
    for (const { pose } of views) depths[pose]!.push(inCamera(poses[pose]!, point)[2]);
  return depths.map((own) => quantile(own, 0.5));
}

/** A length that is typical of a scene: how far off its points are, or how far its cameras are spread if that is more. */
export function extentOf(scene: Scene): number {
  const spread = Math.max(...scene.poses.map(({ position }) => distance(position, scene.poses[0]!.position)));
  return Math.max(spread, quantile(depthsOf(scene).filter(Number.isFinite), 0.5));
}

const CELLS = 12;
const TRACKS_IN_CELL = 3;

/** The longest tracks in each part of each photo, which are all that an adjustment needs. */
export function thinned({ lenses, poses, tracks }: Scene): Track[] {
  const counts = new Uint32Array(poses.length * CELLS * CELLS);
  const partOf = (at: number, size: number) => Math.min(Math.max(Math.floor((CELLS * at) / size), 0), CELLS - 1);
  function cellOf({ pose, pixel }: View): number {
    const { width, height } = lenses[poses[pose]!.lens]!;
    return (pose * CELLS + partOf(pixel[1], height)) * CELLS + partOf(pixel[0], width);
  }
  return [...tracks]
    .sort((a, b) => b.views.length - a.views.length)
    .filter(({ views }) => {
      const cells = views.map(cellOf);
      if (cells.every((cell) => counts[cell]! >= TRACKS_IN_CELL)) return false;
      for (const cell of cells) counts[cell]!++;
      return true;
    });
}
