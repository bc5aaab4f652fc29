import type { Vec } from "./model.ts";

export const ORIGIN: Vec = [0, 0, 0];
export const UP: Vec = [0, 0, 1];
export const TURN = 2 * Math.PI;

export const plus = (a: Vec, b: Vec, times = 1): Vec => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
export const minus = (a: Vec, b: Vec): Vec => plus(a, b, -1);
export const scaled = (a: Vec, times: number): Vec => plus(ORIGIN, a, times);
export const lengthOf = ([x, y, z]: Vec) => Math.sqrt(x * x + y * y + z * z);
export const distance = (a: Vec, b: Vec) => lengthOf(minus(a, b));
export const unit = (a: Vec): Vec => scaled(a, 1 / (lengthOf(a) || 1));
export const heading = (angle: number): Vec => [Math.cos(angle), Math.sin(angle), 0];
export const leftOf = ([x, y]: Vec): Vec => [-y, x, 0];
export const cross = (a: Vec, b: Vec): Vec => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Where the three axes and the origin of some coordinates lie in the world. */
export interface Frame {
  x: Vec;
  y: Vec;
  z: Vec;
  origin: Vec;
}

export const WORLD: Frame = { x: [1, 0, 0], y: [0, 1, 0], z: UP, origin: ORIGIN };

export const turned = ({ x, y, z }: Frame, [a, b, c]: Vec): Vec => [
  x[0] * a + y[0] * b + z[0] * c,
  x[1] * a + y[1] * b + z[1] * c,
  x[2] * a + y[2] * b + z[2] * c,
];

export const placed = (frame: Frame, at: Vec): Vec => (frame === WORLD ? at : plus(frame.origin, turned(frame, at)));

export function within(outer: Frame, inner: Frame): Frame {
  if (inner === WORLD) return outer;
  const { x, y, z, origin } = inner;
  return { x: turned(outer, x), y: turned(outer, y), z: turned(outer, z), origin: placed(outer, origin) };
}

/** DXF's arbitrary axis algorithm. Rounding noise in a normal would tilt a map sheet by metres, so it is dropped. */
export function planeOf(normal: Vec = UP): Frame {
  const isLevel = Math.abs(normal[0]) + Math.abs(normal[1]) <= 1e-12 * Math.abs(normal[2]);
  if (isLevel) return normal[2] >= 0 ? WORLD : { x: [-1, 0, 0], y: WORLD.y, z: [0, 0, -1], origin: ORIGIN };
  const z = unit(normal);
  const x = unit(cross(Math.abs(z[0]) < 1 / 64 && Math.abs(z[1]) < 1 / 64 ? WORLD.y : UP, z));
  return { x, y: cross(z, x), z, origin: ORIGIN };
}

export const scaleOf = ({ x, y }: Frame) => Math.max(lengthOf(x), lengthOf(y));

/** Whether a circle in the frame's plane is still a level circle on the map. */
export function keepsCircles(frame: Frame): boolean {
  const { x, y } = frame;
  const sign = Math.sign(x[0] * y[1] - x[1] * y[0]);
  const error = Math.abs(x[2]) + Math.abs(y[2]) + Math.abs(y[0] + sign * x[1]) + Math.abs(y[1] - sign * x[0]);
  return error <= 1e-9 * scaleOf(frame);
}

/** From `start` anticlockwise to `end`. Angles a whole turn apart, or nearly so in a file's few digits, are a turn. */
export function sweepBetween(start: number, end: number): number {
  const sweep = (((end - start) % TURN) + TURN) % TURN;
  const isWhole = Math.abs(end - start) > 1 && Math.min(sweep, TURN - sweep) < 1e-6;
  return isWhole ? TURN : sweep;
}

/** `[minX, minY, maxX, maxY]`. */
export function boxOf(points: Vec[]): [number, number, number, number] {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return [minX, minY, maxX, maxY];
}
