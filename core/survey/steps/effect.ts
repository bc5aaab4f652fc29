import { Refusal } from "#core/geodesy/refusal.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";
import { applySteps } from "./apply-step.ts";
import { rowsReached } from "./reach.ts";
import type { Step } from "./step.ts";

export type Span = [least: number, most: number];

/** What one step does to the features that reach it. */
export interface Effect {
  after: FeatureTable;
  rows: Uint32Array;
  /** Of the numbers themselves, after less before. Null where no vertex has that number both times. */
  change: Record<"north" | "east" | "height", Span | null>;
  /** Rows that are left without a position, or without the height that they had or were to get. */
  lostPositions: number[];
  lostHeights: number[];
}

export function effectOf(before: FeatureTable, step: Step): Effect {
  const [after, rows] = [applySteps(before, [step]), rowsReached(before, step)];
  const { vertexStarts } = before;
  function measure(axis: keyof Effect["change"], isOwed = false) {
    const [was, is, lost] = [before[axis], after[axis], [] as number[]];
    let [least, most] = [Infinity, -Infinity];
    for (const row of rows) {
      for (let at = vertexStarts[row]!; at < vertexStarts[row + 1]!; at++) {
        const change = is[at]! - was[at]!;
        if (change < least) least = change;
        if (change > most) most = change;
        if (Number.isNaN(is[at]) && (isOwed || !Number.isNaN(was[at])) && lost.at(-1) !== row) lost.push(row);
      }
    }
    return { span: least <= most ? ([least, most] as Span) : null, lost };
  }
  const [north, east, height] = [measure("north"), measure("east"), measure("height", step.kind === "bed")];
  const change = { north: north.span, east: east.span, height: height.span };
  return { after, rows, change, lostPositions: north.lost, lostHeights: height.lost };
}

export const featureName = (table: FeatureTable, row: number): string =>
  textAt(table.names, row) || `#${table.ids[row]}`;

/** Runs the steps, and refuses one that would leave a feature nowhere. */
export function applyKeepingPositions(table: FeatureTable, steps: Step[]): FeatureTable {
  return steps.reduce((before, step, at) => {
    const { after, lostPositions: lost } = effectOf(before, step);
    if (lost.length === 0) return after;
    const params = { step: at + 1, number: lost.length, feature: featureName(before, lost[0]!) };
    throw new Refusal("stepLosesPositions", params);
  }, table);
}
