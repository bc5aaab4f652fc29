import { asEllipsoidal } from "#core/geodesy/geoid.ts";
import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import { bedLevels } from "./bed-level.ts";
import { rowsReached } from "./reach.ts";
import type { Conversion, Step } from "./step.ts";

const AXES = ["north", "east", "height"] as const;

/** The new value of a vertex, for each axis that the step changes. */
type Rules = Partial<Record<(typeof AXES)[number], (value: number, vertex: number, row: number) => number>>;

function converting(table: FeatureTable, step: Conversion, direction: 1 | -1): Rules {
  const observed = step.ellipsoidal ? asEllipsoidal(step.from) : step.from;
  const [from, to] = direction === 1 ? [observed, step.to] : [step.to, observed];
  const moved = createTransform(from, to).columns(table);
  const height = (_: number, vertex: number) => moved.height[vertex]!;
  if (sameCoordinates(from, to)) return { height };
  return { north: (_, vertex) => moved.north[vertex]!, east: (_, vertex) => moved.east[vertex]!, height };
}

function rulesOf(table: FeatureTable, step: Step, direction: 1 | -1): Rules {
  const adding = (change: number) => (change === 0 ? undefined : (value: number) => value + direction * change);
  switch (step.kind) {
    case "shift":
      return { north: adding(step.north), east: adding(step.east), height: adding(step.height) };
    case "pole":
      return { height: adding(step.recorded - step.actual) };
    case "bed": {
      const bedAt = bedLevels(table, step);
      if (direction === 1) return { height: (height, _, row) => bedAt(row, height) };
      // Under a tide, the bed does not depend on the observed height, so nothing leads back to one.
      return { height: (bed, _, row) => (step.level.from === "rtk" ? bed - bedAt(row, 0) : NaN) };
    }
    default:
      return converting(table, step, direction);
  }
}

function run(table: FeatureTable, step: Step, direction: 1 | -1): FeatureTable {
  const changed = { ...table, decimals: table.decimals.slice() };
  const [rows, rules] = [rowsReached(table, step), rulesOf(table, step, direction)];
  AXES.forEach((axis, i) => {
    const rule = rules[axis];
    if (!rule) return;
    const values = (changed[axis] = table[axis].slice());
    for (const row of rows) {
      for (let at = table.vertexStarts[row]!; at < table.vertexStarts[row + 1]!; at++) {
        const value = rule(values[at]!, at, row);
        if (value !== values[at]) changed.decimals[at * 3 + i] = COMPUTED;
        values[at] = value;
      }
    }
  });
  return changed;
}

/** `table` has its columns under their stored keys, and is never altered. */
export const applySteps = (table: FeatureTable, steps: Step[]): FeatureTable =>
  steps.reduce((before, step) => run(before, step, 1), table);

/** What would have had to be observed, for the steps to give `table`. */
export const reverseSteps = (table: FeatureTable, steps: Step[]): FeatureTable =>
  steps.reduceRight((after, step) => run(after, step, -1), table);
