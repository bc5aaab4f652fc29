import { rowsOf } from "#core/survey/feature-table.ts";
import type { Change, LayerColumn, Step } from "#core/survey/layer.ts";
import { type AddChoices, addingChanges } from "./add.ts";
import { carriedOver } from "./carried-steps.ts";
import { newColumn } from "./incoming.ts";
import { isMeanKey, MEAN_HEADINGS } from "./means.ts";
import { withShownMovements } from "./movements.ts";
import { type Additions, findRepeats, unseenRows } from "./plan-additions.ts";
import type { Merging } from "./prepare.ts";
import { type Extended, stepsAfterMerge, stepsForNew } from "./reaches.ts";
import { planReplacement, type ReplaceChoices, type Replacement, replacingChanges, sizeOf } from "./replace.ts";

export interface MergePlan {
  replacement: Replacement | null;
  additions: Additions;
  extended: Extended;
  /** Whether the features that a newer file has moved stay under their corrections. */
  keepsSteps: boolean;
}

export function planMerge(merging: Merging, extended: Extended, keeps?: boolean): MergePlan {
  const { mode, target, stored, incoming, carried } = merging;
  const replacement = mode === "replace" ? planReplacement(merging) : null;
  const rows = unseenRows(merging).filter((row) => !replacement?.pairedRows.has(row));
  const rivals = replacement?.ownRows ?? rowsOf(stored);
  const known = incoming.count - rows.length - (replacement?.pairedRows.size ?? 0);
  const forNew = stepsForNew(target.steps, extended);
  const additions = { ...findRepeats(merging, rows, rivals, [...carried, ...forNew]), known };
  const { differing, keepsSteps } = withShownMovements(merging, replacement?.differing ?? [], forNew, keeps);
  differing.sort((a, b) => Number(b.contested) - Number(a.contested) || sizeOf(b) - sizeOf(a));
  return { replacement: replacement && { ...replacement, differing }, additions, extended, keepsSteps };
}

export interface MergeChoices extends ReplaceChoices, Pick<AddChoices, "choiceOf" | "newId"> {
  language: keyof typeof MEAN_HEADINGS;
}

/** What the target's next version consists of. */
export interface MergeOutcome {
  changes: Change[];
  columns: LayerColumn[];
  steps: Step[];
}

export function mergeOutcome(merging: Merging, plan: MergePlan, choices: MergeChoices): MergeOutcome {
  const { replacement, additions, extended, keepsSteps } = plan;
  const present = merging.columns.columns.find(({ key }) => isMeanKey(key));
  const mean = present ?? newColumn(MEAN_HEADINGS[choices.language], merging.columns);
  const isMeanNew = !present && additions.repeats.some((repeat) => choices.choiceOf(repeat) === "average");

  const { changes: added, idOfRow } = addingChanges(merging, additions, {
    ...choices,
    meanKey: mean.key,
    steps: stepsForNew(merging.target.steps, extended),
    origin: replacement ? "file" : "merge",
  });
  const { changes, moved } = replacement ? replacingChanges(replacement, choices) : { changes: [], moved: [] };
  const renewed = new Set([...added.map(({ id }) => id), ...(keepsSteps ? [] : moved)]);
  return {
    changes: [...changes, ...added],
    columns: isMeanNew ? [...merging.addedColumns, mean] : merging.addedColumns,
    steps: [...carriedOver(merging.carried, merging.incoming, idOfRow), ...stepsAfterMerge(merging, renewed, extended)],
  };
}
