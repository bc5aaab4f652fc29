import { WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { soundDesignOf } from "#core/survey/road/design.ts";
import type { Road } from "#core/survey/road/road.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import { FASTEST, isPlaced, type Position, roughDistance, roughOffset } from "./position.ts";

/** Positions whose times count from the start of a simulation. */
export type Script = Position[];

const LEAST_STEP_MS = 500;
const LONGEST_S = 86_400;

/** Gives each position the speed and the heading with which it was reached. */
function withMotion(script: Script): Script {
  return script.map((position, at) => {
    const before = script[at - 1];
    if (!before || !isPlaced(before) || !isPlaced(position)) return position;
    const [east, north] = roughOffset(before, position);
    const speed = (1000 * Math.hypot(east, north)) / (position.time - before.time);
    const heading = (Math.atan2(east, north) / RADIANS_PER_DEGREE + 360) % 360;
    if (speed > FASTEST) return position;
    return { ...position, speed: Number(speed.toFixed(2)), ...(speed > 0.3 && { heading: Math.round(heading) }) };
  });
}

/** Along the centre line at the design's height, with a position each second. `speed` is in metres a second. */
export function driveAlong(road: Road, speed: number): Script {
  if (!road.system || road.system.kind === "local") throw new Refusal("crews.roadNotOnEarth");
  const [design, toEarth] = [soundDesignOf(road), createTransform(road.system, WGS84)];
  const metres = METRES_PER_UNIT[design.unit];
  const seconds = Math.min(Math.ceil((design.length * metres) / speed), LONGEST_S);
  const script = Array.from({ length: seconds + 1 }, (_, second): Position => {
    const { north, east, elevation } = stakeAt(design, Math.min((second * speed) / metres, design.length), 0);
    const place = toEarth.point({ north, east, height: null });
    if (!place) throw new Refusal("crews.roadNotOnEarth");
    const height = elevation === null ? undefined : Number((elevation * metres).toFixed(3));
    return { time: second * 1000, latitude: place.north, longitude: place.east, height, solution: "fixed" };
  });
  return withMotion(script);
}

/** A log, played `pace` times as fast as it was written. */
export function replayOf(log: Script, pace: number): Script {
  const script: Script = [];
  for (const position of log) {
    const time = Math.round(position.time / pace);
    if (time - (script.at(-1)?.time ?? -Infinity) >= LEAST_STEP_MS) script.push({ ...position, time });
  }
  return withMotion(script);
}

/** The pace beyond which a log's ordinary movement would be taken for impossible jumps. */
export function fastestPace(log: Script): number {
  const placed = log.filter(isPlaced);
  const speeds = Float64Array.from(
    placed.slice(1),
    (to, at) => (1000 * roughDistance(placed[at]!, to)) / (to.time - placed[at]!.time),
  ).sort();
  return Math.max(1, (0.8 * FASTEST) / (speeds[Math.floor(speeds.length * 0.95)] ?? 0));
}
