import { wrapDegrees } from "#core/geodesy/projection.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Solution } from "#core/survey/quality/solution.ts";

export interface Place {
  /** WGS 84, in degrees. */
  latitude: number;
  longitude: number;
}

/** What a device says of one moment. Without a fix it has no place. */
export interface Position extends Partial<Place> {
  /** Milliseconds since 1970. */
  time: number;
  solution: Solution;
  /** In metres, above whatever the device measures from. */
  height?: number;
  /** Horizontal, in metres. */
  accuracy?: number;
  /** In metres a second. */
  speed?: number;
  /** Degrees clockwise from true north. */
  heading?: number;
  satellites?: number;
  /** Of the corrections, in seconds. */
  correctionAge?: number;
  /** In per cent. */
  battery?: number;
}

export type Placed = Position & Place;

export const isPlaced = (position: Position): position is Placed => position.latitude !== undefined;

export const REFUSALS = ["unreadable", "offGlobe", "future", "expired", "tooDense"] as const;
export type PositionRefusal = (typeof REFUSALS)[number];

/** Covers a clock that keeps GPS time, which runs 18 s ahead. */
const AHEAD_MS = 60_000;
const [LOWEST, HIGHEST] = [-12_000, 50_000];

/** A position as it is kept, or why it is not. `oldest` is the start of the time for which tracks are kept. */
export function admitPosition(given: Position, now: number, oldest: number): Position | PositionRefusal {
  const { latitude, longitude, height = 0, time, satellites, battery } = given;
  if (!Number.isFinite(time)) return "unreadable";
  if (time > now + AHEAD_MS) return "future";
  if (time < oldest) return "expired";
  // A receiver without a fix sends zeros, or repeats its last place.
  if (given.solution === "none" || (latitude === 0 && longitude === 0))
    return { time, solution: "none", satellites, battery };
  if (latitude === undefined || longitude === undefined) return "unreadable";
  const isOnGlobe = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && height > LOWEST && height < HIGHEST;
  return isOnGlobe ? given : "offGlobe";
}

const USUAL_ACCURACY: Record<Solution, number> = {
  fixed: 0.05,
  float: 0.5,
  differential: 1.5,
  single: 5,
  unknown: 5,
  none: 5,
};

/** How far from the truth a position may well lie, in metres: twice its accuracy. */
export const doubtOf = ({ accuracy, solution }: Position): number => 2 * (accuracy || USUAL_ACCURACY[solution]);

export const METRES_PER_DEGREE = 111_195;

/** Metres east and north on a sphere. Good to half a per cent nearby, which is enough to judge by but not to show. */
export function roughOffset(from: Place, to: Place): [east: number, north: number] {
  const narrowing = Math.cos(((from.latitude + to.latitude) / 2) * RADIANS_PER_DEGREE);
  return [
    wrapDegrees(to.longitude - from.longitude) * narrowing * METRES_PER_DEGREE,
    (to.latitude - from.latitude) * METRES_PER_DEGREE,
  ];
}

export const roughDistance = (from: Place, to: Place): number => Math.hypot(...roughOffset(from, to));

/** In metres a second: a fast train. A device that says that it goes faster is believed. */
export const FASTEST = 100;

export function isReachable(from: Placed, to: Placed): boolean {
  const speed = Math.max(FASTEST, 1.5 * Math.min(from.speed ?? 0, to.speed ?? 0));
  return roughDistance(from, to) <= (speed * Math.abs(to.time - from.time)) / 1000 + doubtOf(from) + doubtOf(to);
}

export const LONGEST_GAP_MS = 10 * 60_000;

/** Whether a track is drawn from one position to the next. */
export const isJoined = (from: Position, to: Position): boolean =>
  isPlaced(from) && isPlaced(to) && to.time - from.time <= LONGEST_GAP_MS && isReachable(from, to);
