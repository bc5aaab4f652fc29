import { withCodeLooks } from "./codes/code-looks.ts";
import { applyChanges } from "./editing/apply-changes.ts";
import { withColumns } from "./editing/setup.ts";
import { rowsOfIds } from "./feature-table.ts";
import { COMPUTED, type FeatureTable } from "./features.ts";
import { type Change, type LayerSetup, NO_SETUP, type Step } from "./layer.ts";

export interface VersionContent {
  base: FeatureTable;
  /** Oldest first. */
  changes: Change[];
  steps: Step[];
  setup?: LayerSetup;
}

/** A layer version's features. Drawing, tables and export all come through here; `base` is never altered. */
export function resolveVersion({ base, changes, steps, setup = NO_SETUP }: VersionContent): FeatureTable {
  const corrected = steps.reduce(applyStep, applyChanges(base, changes));
  const table = setup.columns ? withColumns(corrected, setup.columns) : corrected;
  return setup.codeSet ? withCodeLooks(table, setup.codeSet) : table;
}

function applyStep(table: FeatureTable, step: Step): FeatureTable {
  const shifted = { ...table, decimals: table.decimals.slice() };
  const rows = step.featureIds ? rowsOfIds(table, step.featureIds) : Uint32Array.from(table.ids.keys());
  (["north", "east", "height"] as const).forEach((axis, i) => {
    if (step[axis] === 0) return;
    const values = (shifted[axis] = table[axis].slice());
    for (const row of rows) {
      for (let at = table.vertexStarts[row]!; at < table.vertexStarts[row + 1]!; at++) {
        values[at]! += step[axis];
        shifted.decimals[at * 3 + i] = COMPUTED;
      }
    }
  });
  return shifted;
}
