import { Matrix4, type Mesh, type Object3D, Raycaster, Vector3 } from "three";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Aim } from "./stage.ts";

/** Of the points near the pointer, those this little behind the foremost are the same surface. */
const SAME_SURFACE = 1.02;

/** Calls `visit` with each point's place on the canvas, counted from the pointer, and its depth. */
export function project(
  { east, north, height }: Columns,
  zero: Triple,
  aim: Aim,
  visit: (at: number, x: number, y: number, depth: number) => void,
): void {
  const m = new Matrix4().multiplyMatrices(aim.camera.projectionMatrix, aim.camera.matrixWorldInverse).elements;
  for (let at = 0; at < east.length; at++) {
    const x = east[at]! - zero[0];
    const y = north[at]! - zero[1];
    const z = height[at]! - zero[2];
    const depth = m[3] * x + m[7] * y + m[11] * z + m[15];
    const across = (((m[0] * x + m[4] * y + m[8] * z + m[12]) / depth + 1) * aim.width) / 2 - aim.x;
    visit(at, across, ((1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth) * aim.height) / 2 - aim.y, depth);
  }
}

/** The point that was meant, in its 64-bit numbers: the nearest to the pointer on the foremost surface. */
export function pickPoint(sets: Columns[], zero: Triple, aim: Aim, reach: number) {
  const near: { set: Columns; at: number; pixels: number; depth: number }[] = [];
  for (const set of sets) {
    project(set, zero, aim, (at, x, y, depth) => {
      if (depth > 0 && x * x + y * y <= reach * reach) near.push({ set, at, pixels: Math.hypot(x, y), depth });
    });
  }
  const foremost = near.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  const [best] = near.filter(({ depth }) => depth <= foremost * SAME_SURFACE).sort((a, b) => a.pixels - b.pixels);
  if (!best) return null;
  const { set, at } = best;
  const point = new Vector3(set.east[at]! - zero[0], set.north[at]! - zero[1], set.height[at]! - zero[2]);
  return { at, point, distance: point.distanceTo(aim.ray.origin) };
}

/** With a `reach`, in pixels, a corner of the face that is that near is taken instead. */
export function pickFace(objects: Object3D[], aim: Aim, reach = 0): { point: Vector3; distance: number } | null {
  const [hit] = new Raycaster(aim.ray.origin, aim.ray.direction).intersectObjects(objects);
  if (!hit) return null;
  const { face, object } = hit;
  const corners = (face && reach > 0 ? [face.a, face.b, face.c] : []).map((at) =>
    (object as Mesh).getVertexPosition(at, new Vector3()).applyMatrix4(object.matrixWorld),
  );
  const [east, north, height] = [0, 1, 2].map((axis) =>
    Float64Array.from(corners, (corner) => corner.getComponent(axis)),
  );
  return (
    pickPoint([{ east: east!, north: north!, height: height! }], [0, 0, 0], aim, reach) ?? {
      point: hit.point,
      distance: hit.distance,
    }
  );
}
