import type { Change, LayerColumn, Step } from "#core/survey/layer.ts";
import { type AddChoices, addingChanges } from "./add.ts";
import { newColumn } from "./incoming.ts";
import { type Additions, findRepeats, unseenRows } from "./plan-additions.ts";
import { type Merging, rowsOf } from "./prepare.ts";
import { type Extended, stepsAfterMerge, stepsForNew } from "./reaches.ts";
import { planReplacement, type ReplaceChoices, type Replacement, replacingChanges } from "./replace.ts";

/** `add` takes the source for further work, and `replace` for a newer state of the file that the target came from. */
export const MERGE_MODES = ["add", "replace"] as const;
export type MergeMode = (typeof MERGE_MODES)[number];

/** The column is made in its author's language, and found again in any. */
export const MEAN_HEADINGS = {
  "en-US": "Shots averaged",
  "zh-CN": "平均次数",
  "ru-RU": "Усреднено измерений",
} as const;

export interface MergePlan {
  replacement: Replacement | null;
  additions: Additions;
  extended: Extended;
}

export function planMerge(merging: Merging, mode: MergeMode, extended: Extended): MergePlan {
  const { target, stored, incoming } = merging;
  const replacement = mode === "replace" ? planReplacement(merging) : null;
  const rows = unseenRows(merging).filter((row) => !replacement?.pairedRows.has(row));
  const rivals = replacement?.ownRows ?? rowsOf(stored);
  const known = incoming.count - rows.length - (replacement?.pairedRows.size ?? 0);
  const additions = { ...findRepeats(merging, rows, rivals, stepsForNew(target.steps, extended)), known };
  return { replacement, additions, extended };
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
  const { replacement, additions, extended } = plan;
  const headings: string[] = Object.values(MEAN_HEADINGS);
  const present = merging.columns.columns.find(({ key }) => headings.includes(key));
  const mean = present ?? newColumn(MEAN_HEADINGS[choices.language], merging.columns);
  const isMeanNew = !present && additions.repeats.some((repeat) => choices.choiceOf(repeat) === "average");

  const added = addingChanges(merging, additions, {
    ...choices,
    meanKey: mean.key,
    steps: stepsForNew(merging.target.steps, extended),
    origin: replacement ? "file" : "merge",
  });
  const { changes, moved } = replacement ? replacingChanges(replacement, choices) : { changes: [], moved: [] };
  const renewed = new Set([...added.map(({ id }) => id), ...moved]);
  return {
    changes: [...changes, ...added],
    columns: isMeanNew ? [...merging.addedColumns, mean] : merging.addedColumns,
    steps: stepsAfterMerge(merging, renewed, extended),
  };
}
