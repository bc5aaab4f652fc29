import geographiclib from "geographiclib-geodesic";
import type { Fence } from "#core/survey/crews/fence.ts";

export const SITE = { latitude: 55.75, longitude: 37.6 };

/** So many metres east and north of a place, by GeographicLib. */
export function beside(east: number, north: number, { latitude, longitude } = SITE) {
  const azimuth = (Math.atan2(east, north) * 180) / Math.PI;
  const { lat2, lon2 } = geographiclib.Geodesic.WGS84.Direct(latitude, longitude, azimuth, Math.hypot(east, north));
  return { latitude: lat2, longitude: lon2 };
}

/** 200 m on a side, with the place in its middle. */
export const squareAround = (place = SITE): Fence =>
  [
    [-100, -100],
    [100, -100],
    [100, 100],
    [-100, 100],
  ].map(([east, north]) => [beside(east, north, place).longitude, beside(east, north, place).latitude]);

/** A position each second, at these eastings. */
export const walk = (eastings: number[], start = 1000, more = {}) =>
  eastings.map((east, at) => ({ time: start + 1000 * at, solution: "fixed" as const, ...beside(east, 0), ...more }));

export const steps = (from: number, to: number, by: number) =>
  Array.from({ length: Math.abs(to - from) / by + 1 }, (_, at) => from + Math.sign(to - from) * by * at);
