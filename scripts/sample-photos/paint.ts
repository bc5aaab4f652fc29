// The colours of the sample site, by metres east and north of its origin. Nothing repeats, so that photos can be matched.
import type { Triple } from "#core/survey/bulk/manifest.ts";

/** From 0 to 1. */
function hash(column: number, row: number, seed: number): number {
  let bits = Math.imul(column, 0x27d4eb2d) ^ Math.imul(row, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const mixed = (from: number, to: number, share: number) => from + (to - from) * share;
const eased = (share: number) => (share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share));

/** From -1 to 1, in blotches about `size` across. Each seed turns its lattice another way. */
function noise(east: number, north: number, size: number, seed: number): number {
  const [cos, sin] = [Math.cos(seed) / size, Math.sin(seed) / size];
  const [x, y] = [east * cos - north * sin, east * sin + north * cos];
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const across = (at: number) => mixed(hash(column, at, seed), hash(column + 1, at, seed), eased(x - column));
  return 2 * mixed(across(row), across(row + 1), eased(y - row)) - 1;
}

/** How much lighter a stone or its shadow makes the spot, where `share` of the squares of this size hold one. */
function stones(east: number, north: number, size: number, share: number, seed: number): number {
  const [column, row] = [Math.floor(east / size), Math.floor(north / size)];
  if (hash(column, row, seed) > share) return 0;
  const radius = 0.12 + 0.16 * hash(column, row, seed + 1);
  const offset = (nth: number) => 1.4 * radius + (1 - 2.8 * radius) * hash(column, row, seed + nth);
  const [x, y] = [east / size - column - offset(2), north / size - row - offset(3)];
  const edge = radius * (1 + 0.25 * noise(east, north, size / 4, seed));
  if (Math.hypot(x, y) < edge) return 0.6 * hash(column, row, seed + 4) - 0.12 - (0.12 * (x + y)) / radius;
  return Math.hypot(x - 0.2 * radius, y - 0.3 * radius) < edge ? -0.38 : 0;
}

const scaled = (colour: number[], by: number) => colour.map((band) => band * by) as Triple;

export function gravelAt(east: number, north: number): Triple {
  const blotches = 0.07 * noise(east, north, 1.7, 1) + 0.08 * noise(east, north, 0.4, 2);
  const lumps = stones(east, north, 0.53, 0.4, 10) || 0.7 * stones(east, north, 0.21, 0.75, 20);
  return scaled([164, 161, 154], 1 + blotches + 0.07 * noise(east, north, 0.11, 3) + lumps);
}

const [SOIL, GRASS] = [
  [158, 138, 102],
  [98, 118, 66],
];

export function soilAt(east: number, north: number): Triple {
  const growth = noise(east, north, 4.3, 4) + 0.5 * noise(east, north, 1.1, 5) + 0.35 * noise(east, north, 0.23, 6);
  const grass = eased(1.6 * (growth - 0.2));
  const blotches = 0.07 * noise(east, north, 0.6, 7) + (0.05 + 0.1 * grass) * noise(east, north, 0.13, 8);
  const lumps = stones(east, north, 0.71, 0.25, 30) || 0.8 * stones(east, north, 0.29, 0.22, 40);
  return scaled(
    SOIL!.map((band, at) => mixed(band, GRASS![at]!, grass)),
    1 + blotches + lumps,
  );
}

/** Half the side of a target, in metres. */
export const TARGET_REACH = 0.35;

/** By metres from its centre. Null beyond its edge. */
export function targetAt(east: number, north: number): Triple | null {
  if (Math.max(Math.abs(east), Math.abs(north)) > TARGET_REACH) return null;
  return east * north > 0 ? [238, 238, 234] : [22, 22, 24];
}
