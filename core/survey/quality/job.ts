import { METRES_PER_UNIT, RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Step } from "#core/survey/layer.ts";
import { systemAtStep } from "#core/survey/steps/chain.ts";
import { acceptanceTest, type Decision, decisionsOf } from "./decisions.ts";
import { type Observations, observationsOf } from "./observations.ts";

/** A layer's points as the checks take them. */
export interface Job {
  table: FeatureTable;
  space: Space;
  steps: Step[];
  observations: Observations;
  decisions: Map<number, Decision>;
  isAccepted: (row: number, check: string) => boolean;
  /** The rows of the points, rejected ones included. */
  points: Uint32Array;
  /** Those that are not rejected. A rejected point is neither checked nor checked against. */
  rows: Uint32Array;
}

const POINT = SHAPES.indexOf("point");

/** A layer that is not placed is taken to be in metres. */
export const metresPerUnitOf = ({ system }: Space): number => METRES_PER_UNIT[system?.unit ?? "metre"];

export function jobOf(table: FeatureTable, space: Space, steps: Step[] = []): Job {
  const { count, shapes, vertexStarts } = table;
  const isPoint = (row: number) => shapes[row] === POINT && vertexStarts[row + 1] === vertexStarts[row]! + 1;
  const points = new Uint32Array(count).map((_, row) => row).filter(isPoint);
  const decisions = decisionsOf(table);
  const rows = decisions.size > 0 ? points.filter((row) => decisions.get(row) !== "rejected") : points;
  // A conversion changes the unit of the coordinates, and not of the other columns.
  const observations = observationsOf(
    table,
    metresPerUnitOf({ ...space, system: systemAtStep(steps, 0, space.system) }),
  );
  return { table, space, steps, observations, decisions, isAccepted: acceptanceTest(table, decisions), points, rows };
}

export interface Shot extends Spot {
  /** NaN where there is none. */
  height: number;
}

export function shotAt({ vertexStarts, north, east, height }: FeatureTable, row: number): Shot {
  const at = vertexStarts[row]!;
  return { north: north[at]!, east: east[at]!, height: height[at]! };
}

const WGS84_AXIS = 6_378_137;
const WGS84_E2 = 0.00669438;

/** The length in metres of one unit north and one east, at a place. */
export function scaleAt(space: Space, { north }: Spot): Spot {
  if (!space.geographic) return { north: metresPerUnitOf(space), east: metresPerUnitOf(space) };
  const latitude = north * RADIANS_PER_DEGREE;
  const w2 = 1 - WGS84_E2 * Math.sin(latitude) ** 2;
  const normal = (WGS84_AXIS * RADIANS_PER_DEGREE) / Math.sqrt(w2);
  return { north: (normal * (1 - WGS84_E2)) / w2, east: normal * Math.cos(latitude) };
}

/** In metres, between places that are near each other. */
export function offsetBetween(space: Space, from: Shot, to: Shot): Shot {
  const scale = scaleAt(space, from);
  const across = to.east - from.east;
  return {
    north: (to.north - from.north) * scale.north,
    east: (space.geographic ? across - 360 * Math.round(across / 360) : across) * scale.east,
    height: (to.height - from.height) * metresPerUnitOf(space),
  };
}

export const planLength = ({ north, east }: Spot): number => Math.hypot(north, east);
