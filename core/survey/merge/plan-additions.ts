import type { Position } from "#core/geodesy/transform.ts";
import { isBeyond, type Limits, type Offset, sharesOf } from "#core/survey/compare/gauge.ts";
import { namesakeFinder } from "#core/survey/compare/nearest.ts";
import type { Mark } from "#core/survey/compare/pairing.ts";
import { tableOfFeatures } from "#core/survey/editing/apply-changes.ts";
import { rowsOf } from "#core/survey/feature-table.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Step } from "#core/survey/layer.ts";
import { ONE_MARK_METRES } from "#core/survey/quality/check-names.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { applySteps } from "#core/survey/steps/apply-step.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { isMeanKey, shotsInCell, textOfShot } from "./means.ts";
import { geometryKey, type Merging } from "./prepare.ts";

export const REPEAT_CHOICES = ["keep", "replace", "both", "rename", "average"] as const;
export type RepeatChoice = (typeof REPEAT_CHOICES)[number];

/** A new shot whose name the target has already. Both positions are as they would be shown. */
export interface Repeat {
  /** Its row is the target's. Of several with the name, it is the nearest. */
  present: Mark;
  /** Its row is the source's. */
  shot: Mark;
  offset: Offset;
  rejected: "present" | "shot" | null;
}

/** What becomes of source rows that update nothing in the target. */
export interface Additions {
  fresh: number[];
  /** How many the target has had already. */
  known: number;
  repeats: Repeat[];
}

const POINT = SHAPES.indexOf("point");
const SUFFIX = /_\d+$/;

function marksAt(table: FeatureTable, rows: number[]): Mark[] {
  const nameAt = bulkReader(table.names);
  return rows.flatMap((row) => {
    const at = table.vertexStarts[row]!;
    if (table.shapes[row] !== POINT || table.vertexStarts[row + 1] !== at + 1) return [];
    const height: Position["height"] = Number.isNaN(table.height[at]) ? null : table.height[at]!;
    return { row, id: table.ids[row]!, name: nameAt(row), north: table.north[at]!, east: table.east[at]!, height };
  });
}

function shotsAveragedIn(table: FeatureTable): Set<string> {
  const column = table.attributes.find(({ name }) => isMeanKey(name));
  if (!column) return new Set();
  const [cellAt, nameAt] = [bulkReader(column.values), bulkReader(table.names)];
  return new Set(rowsOf(table).flatMap((row) => shotsInCell(cellAt(row)).map((shot) => `${shot}|${nameAt(row)}`)));
}

/**
 * The source rows that the target has not seen. It has seen what it holds, and what its files and earlier merges gave
 * it, even if that was then moved, deleted or averaged; also under the suffix that a merge gave it.
 */
export function unseenRows({ target, stored, imported, incoming }: Merging): number[] {
  const merged = target.changes.flatMap(({ feature, origin }) => (origin === "merge" && feature) || []);
  const incomingName = bulkReader(incoming.names);
  const keys = rowsOf(incoming).map((row) => `${geometryKey(incoming, row)}|${incomingName(row)}`);
  const [unseen, northings] = [new Set(keys), new Set(incoming.north)];
  for (const table of [stored, imported, tableOfFeatures(merged)]) {
    const nameAt = bulkReader(table.names);
    for (let row = 0; row < table.count; row++) {
      if (!northings.has(table.north[table.vertexStarts[row]!]!)) continue;
      const [geometry, name] = [geometryKey(table, row), nameAt(row)];
      for (const spelling of [name, name.replace(SUFFIX, "")]) unseen.delete(`${geometry}|${spelling}`);
    }
  }
  const averaged = shotsAveragedIn(stored);
  const isAveraged = ({ row, name, ...at }: Mark) => (averaged.has(`${textOfShot(at)}|${name}`) ? row : []);
  const spent = new Set(averaged.size > 0 ? marksAt(incoming, rowsOf(incoming)).flatMap(isAveraged) : []);
  return rowsOf(incoming).filter((row) => unseen.has(keys[row]!) && !spent.has(row));
}

/** Parts source `rows` into new names, and repeats of the names of the target's `rivals`. They go through `steps`. */
export function findRepeats(
  merging: Merging,
  rows: number[],
  rivals: number[],
  steps: Step[],
): Omit<Additions, "known"> {
  const { shown, incoming, gauge, rejectedIncoming } = merging;
  const [rejected, present] = [rejectedRows(shown), marksAt(shown, rivals)];
  // A rejected shot is what a new one repeats only where no good one has the name.
  const [good, bad] = [false, true].map((isBad) =>
    namesakeFinder(
      present.filter(({ row }) => rejected.has(row) === isBad),
      gauge,
    ),
  );
  const repeats = marksAt(applySteps(incoming, steps), rows).flatMap((shot) => {
    const present = good!(shot) ?? bad!(shot);
    if (!present) return [];
    const which = rejectedIncoming.has(shot.row) ? "shot" : rejected.has(present.row) ? "present" : null;
    return { present, shot, offset: gauge.offset(present, shot), rejected: which } satisfies Repeat;
  });
  const repeating = new Set(repeats.map(({ shot }) => shot.row));
  return { fresh: rows.filter((row) => !repeating.has(row)), repeats };
}

/** A re-survey takes the place of what was rejected. Two shots that disagree keep one name, so that the verdict asks which is right. */
export function suggestedFor({ offset, rejected }: Repeat, limits: Limits): RepeatChoice {
  if (rejected) return rejected === "present" ? "replace" : "keep";
  if (!isBeyond(offset, limits)) return "keep";
  return offset.horizontal > ONE_MARK_METRES ? "rename" : "both";
}

/** A rejected shot is never averaged. */
export const choicesFor = ({ rejected }: Repeat): readonly RepeatChoice[] =>
  rejected ? REPEAT_CHOICES.filter((choice) => choice !== "average") : REPEAT_CHOICES;

/** The mean of two different marks is a place that nobody measured, so such a pair is averaged only when chosen by itself. */
export function choiceAmongAll(repeat: Repeat, choice: RepeatChoice, limits: Limits): RepeatChoice {
  const isUnfit = choice === "average" && (repeat.rejected !== null || isBeyond(repeat.offset, limits));
  return isUnfit ? suggestedFor(repeat, limits) : choice;
}

export function worstFirst(repeats: Repeat[], limits: Limits): Repeat[] {
  const shares = new Map(repeats.map((repeat) => [repeat, Math.max(...sharesOf(repeat.offset, limits))]));
  return repeats.toSorted((a, b) => shares.get(b)! - shares.get(a)!);
}
