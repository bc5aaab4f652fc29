import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";

/** 3 by 3, row by row. Angles here are in degrees. */
export type Rotation = number[];

const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export const transposed = (r: Rotation): Rotation => CELLS.map((at) => r[3 * (at % 3) + Math.floor(at / 3)]!);

export const product = (...all: Rotation[]): Rotation =>
  all.reduce((a, b) =>
    CELLS.map((at) => [0, 1, 2].reduce((sum, k) => sum + a[at - (at % 3) + k]! * b[3 * k + (at % 3)]!, 0)),
  );

/** Anticlockwise, seen from the tip of the axis. */
export function about(axis: "x" | "y" | "z", angle: number): Rotation {
  const [c, s] = [Math.cos(angle * RADIANS_PER_DEGREE), Math.sin(angle * RADIANS_PER_DEGREE)];
  if (axis === "x") return [1, 0, 0, 0, c, -s, 0, s, c];
  return axis === "y" ? [c, 0, s, 0, 1, 0, -s, 0, c] : [c, -s, 0, s, c, 0, 0, 0, 1];
}

/** Hamilton's, with the real part first, and of any length. */
export function ofQuaternion(parts: number[]): Rotation {
  const [w, x, y, z] = parts.map((part) => part / Math.hypot(...parts)) as [number, ...Triple];
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
    [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
    [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
  ].flat();
}

/** The vector's length is the angle, in radians. */
export function ofAxisAngle(vector: Triple): Rotation {
  const angle = Math.hypot(...vector);
  return ofQuaternion([Math.cos(angle / 2), ...vector.map((part) => (part * Math.sin(angle / 2)) / (angle || 1))]);
}

const ENU_OF_NED = [0, 1, 0, 1, 0, 0, 0, 0, -1];
/** From the camera's axes to an airframe's forward, right and down. */
const MOUNTS = { level: [0, 0, 1, 1, 0, 0, 0, 1, 0], nadir: [0, -1, 0, 1, 0, 0, 0, 0, 1] };

/** Where a camera looks at a pitch of zero: level for a DJI gimbal, and down for Pix4D, Metashape and OpenDroneMap. */
export type Mount = keyof typeof MOUNTS;

export const ofYawPitchRoll = ([yaw, pitch, roll]: Triple, mount: Mount): Rotation =>
  product(ENU_OF_NED, about("z", yaw), about("y", pitch), about("x", roll), MOUNTS[mount]);

/** A photogrammetrist's camera has y up and z backwards. */
const FLIP = [1, 0, 0, 0, -1, 0, 0, 0, -1];

export const ofOmegaPhiKappa = ([omega, phi, kappa]: Triple): Rotation =>
  product(about("x", omega), about("y", phi), about("z", kappa), FLIP);

export function omegaPhiKappaOf(rotation: Rotation): Triple {
  const r = product(rotation, FLIP);
  const omega = Math.atan2(-r[5]!, r[8]!) / RADIANS_PER_DEGREE;
  // Looking due east or west, omega is arbitrary. Taking it out first lets kappa make up for it.
  const rest = product(about("x", -omega), r);
  return [
    omega,
    Math.atan2(rest[2]!, rest[8]!) / RADIANS_PER_DEGREE,
    Math.atan2(rest[3]!, rest[4]!) / RADIANS_PER_DEGREE,
  ];
}

export function angleBetween(a: Rotation, b: Rotation): number {
  const trace = a.reduce((sum, cell, at) => sum + cell * b[at]!, 0);
  return Math.acos(Math.min(Math.max((trace - 1) / 2, -1), 1)) / RADIANS_PER_DEGREE;
}

/** From a file's world-to-camera rotation and translation. */
export function poseOf(toCamera: Rotation, [x, y, z]: Triple): { position: Triple; rotation: Rotation } {
  const r = transposed(toCamera);
  return { position: [0, 3, 6].map((at) => -(r[at]! * x + r[at + 1]! * y + r[at + 2]! * z)) as Triple, rotation: r };
}
