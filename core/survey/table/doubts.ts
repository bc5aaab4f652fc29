import type { Spot } from "#core/survey/arcs.ts";
import { decimalsOf, samePlace, type Space } from "#core/survey/drawing/space.ts";
import { doubter } from "#core/survey/far.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Bounds, Feature, FeatureTable, Vertex } from "#core/survey/features.ts";
import type { Plan } from "./plan.ts";

export interface PlanDoubt {
  count: number;
  /** The farthest point's. */
  name: string;
  distance: number;
  /** The plan with the doubted points' values in the other column, if that brings every one among the data. */
  swapped: Plan | null;
}

/** What was typed goes to the other axis, and an axis that then has nothing new keeps what it had. */
function crossed(typed: Vertex, before: Vertex | undefined): Vertex {
  const [north, east, up] = decimalsOf(typed);
  const toNorth = typed.east === before?.east ? [before.north, decimalsOf(before)[0]] : [typed.east, east];
  const toEast = typed.north === before?.north ? [before.east, decimalsOf(before)[1]] : [typed.north, north];
  return { ...typed, north: toNorth[0]!, east: toEast[0]!, decimals: [toNorth[1]!, toEast[1]!, up] };
}

/** Null unless the plan puts a point far from all of `sites`. */
export function doubtOfPlan(table: FeatureTable, plan: Plan, space: Space, sites: Bounds[]): PlanDoubt | null {
  const { doubtOf } = doubter(space, sites);
  let [count, name, distance, swapFits] = [0, "", 0, true];

  function mended(feature: Feature, row?: number): Feature {
    const typed = feature.vertices[0]!;
    const at = row === undefined ? -1 : table.vertexStarts[row]!;
    const from: Spot | null = at < 0 ? null : { north: table.north[at]!, east: table.east[at]! };
    if (from && samePlace(from, typed)) return feature;
    const other = crossed(typed, row === undefined ? undefined : featureAt(table, row).vertices[0]);
    // A text's second vertex would have to go along.
    const canSwap = feature.vertices.length === 1 && !(space.geographic && Math.abs(other.north) > 90);
    const doubt = doubtOf(typed, canSwap ? other : null, from);
    if (!doubt) return feature;
    count++;
    swapFits &&= doubt.swapFits;
    if (doubt.distance > distance) [name, distance] = [feature.name, doubt.distance];
    return { ...feature, vertices: [other] };
  }
  const changed = plan.changed.map(({ row, feature }) => ({ row, feature: mended(feature, row) }));
  const added = plan.added.map((feature) => mended(feature));
  return count > 0 ? { count, name, distance, swapped: swapFits ? { ...plan, changed, added } : null } : null;
}
