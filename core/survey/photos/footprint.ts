import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, type Camera, type Pixel, rayOf } from "./camera.ts";

/** Clockwise from the top left, with `pieces` points to a side. */
export function rimOf(camera: Camera, pieces: number): Triple[] {
  const [right, bottom] = [camera.lens.width - 1, camera.lens.height - 1];
  return Array.from({ length: 4 * pieces }, (_, at) => {
    const share = (at % pieces) / pieces;
    const sides: Pixel[] = [
      [share * right, 0],
      [right, share * bottom],
      [(1 - share) * right, bottom],
      [0, (1 - share) * bottom],
    ];
    return rayOf(camera, sides[Math.floor(at / pieces)]!);
  });
}

/** Of the photo's depth. A ray near the horizon would otherwise reach across the map. */
const FURTHEST = 3;

/** About what a photo covers: on level ground for one that looks down, and as a wedge for one that looks ahead. */
export function footprintOf(camera: Camera): Triple[] {
  const { position, rotation, depth } = camera;
  if (!depth) return [];
  const drop = -rotation[8]! * depth;
  if (drop > 0.3 * depth)
    return rimOf(camera, 4).map((ray) => along(position, ray, Math.min(drop / Math.max(-ray[2], 0), FURTHEST * depth)));
  const [, top, , right, , bottom, , left] = rimOf(camera, 2) as [
    Triple,
    Triple,
    Triple,
    Triple,
    Triple,
    Triple,
    Triple,
    Triple,
  ];
  // Held upright, its top and bottom are its sides.
  const sides = Math.abs(rotation[6]!) < 0.7 ? [left, right] : [top, bottom];
  return [position, ...sides.map((ray) => along(position, ray, depth))];
}
