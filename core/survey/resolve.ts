import { withCodeLooks } from "./codes/code-looks.ts";
import { applyChanges } from "./editing/apply-changes.ts";
import { withColumns } from "./editing/setup.ts";
import type { FeatureTable } from "./features.ts";
import { type Change, type LayerSetup, NO_SETUP, type Step } from "./layer.ts";
import { applySteps } from "./steps/apply-step.ts";

export interface VersionContent {
  base: FeatureTable;
  /** Oldest first. */
  changes: Change[];
  steps: Step[];
  setup?: LayerSetup;
}

/** A layer version's features. Drawing, tables and export all come through here; `base` is never altered. */
export function resolveVersion({ base, changes, steps, setup = NO_SETUP }: VersionContent): FeatureTable {
  const corrected = applySteps(applyChanges(base, changes), steps);
  const table = setup.columns ? withColumns(corrected, setup.columns) : corrected;
  return setup.codeSet ? withCodeLooks(table, setup.codeSet) : table;
}
