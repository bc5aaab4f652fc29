import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, type Camera, dot, type Pixel, rayOf, shownAt } from "./camera.ts";
import type { Sighting } from "./intersect.ts";

/** A point on a mark's ray, and where another photo shows it. */
export interface RayPoint {
  /** From the marked photo's camera. */
  length: number;
  pixel: Pixel;
  /** Between the two rays, in degrees. */
  angle: number;
}

const lengthOf = (way: Triple) => Math.hypot(...way);

/** A mark's ray as another photo shows it, near end first. A lens bends it. The points are evenly spread in that photo. */
export function epipolarCurve({ camera, pixel }: Sighting, other: Camera, steps = 1500): RayPoint[] {
  const [ray, base] = [rayOf(camera, pixel), along(camera.position, other.position, -1)];
  const whole = Math.acos(dot(ray, base) / lengthOf(base));
  const curve: RayPoint[] = [];
  for (let step = 1; step < steps && whole > 0; step++) {
    // The law of sines, in the triangle of the two cameras and the point.
    const turn = (whole * step) / steps;
    const length = (lengthOf(base) * Math.sin(turn)) / Math.sin(whole - turn);
    const shown = shownAt(other, along(camera.position, ray, length));
    if (shown) curve.push({ length, pixel: shown, angle: (whole - turn) / RADIANS_PER_DEGREE });
  }
  return curve;
}

/** How far off the marked thing probably is, where the photo's depth is known. */
export function likelyLength({ camera, pixel }: Sighting): number | null {
  const { depth, rotation } = camera;
  const [ray, axis] = [rayOf(camera, pixel), [rotation[2]!, rotation[5]!, rotation[8]!] as Triple];
  // From above, the scene is more like level ground than like a wall that faces the camera.
  return depth && (axis[2] < -0.5 && ray[2] < -0.2 ? (depth * axis[2]) / ray[2] : depth / dot(ray, axis));
}

/** In degrees. Wider is stronger, but the two photos then look less alike. */
const BEST_ANGLE = 25;

export interface Partner {
  camera: Camera;
  /** Where the marked thing probably is in it. */
  pixel: Pixel;
}

/** The other photos that may show what was marked, the most useful first. */
export function partnersOf(sighting: Sighting, cameras: Iterable<Camera>, length = likelyLength(sighting)): Partner[] {
  const rated = [...cameras].flatMap((camera) => {
    const { width, height } = camera.lens;
    const costOf = ({ length: own, pixel: [x, y], angle }: RayPoint) =>
      (length ? 12 * Math.abs(Math.log(own / length)) : 0) +
      Math.abs(Math.log(Math.min(angle, 180 - angle) / BEST_ANGLE)) +
      Math.hypot(x / width - 0.5, y / height - 0.5);
    const curve = camera.name === sighting.camera.name ? [] : epipolarCurve(sighting, camera, 200);
    const near = curve.filter(
      (point) => point.angle > 1 && (!length || Math.abs(Math.log(point.length / length)) < 0.7),
    );
    const [best] = near
      .map((point) => ({ camera, pixel: point.pixel, cost: costOf(point) }))
      .sort((a, b) => a.cost - b.cost);
    return best ?? [];
  });
  return rated.sort((a, b) => a.cost - b.cost);
}
