import { featureAt, rowsOfIds } from "./feature-table.ts";
import { FeatureTableBuilder } from "./feature-table-builder.ts";
import { COMPUTED, type FeatureTable } from "./features.ts";
import type { Change, Step } from "./layer.ts";

export interface VersionContent {
  base: FeatureTable;
  /** Oldest first. */
  changes: Change[];
  steps: Step[];
}

/** A layer version's features. Drawing, tables and export all come through here; `base` is never altered. */
export function resolveVersion({ base, changes, steps }: VersionContent): FeatureTable {
  return steps.reduce(applyStep, applyChanges(base, changes));
}

function applyChanges(base: FeatureTable, changes: Change[]): FeatureTable {
  if (changes.length === 0) return base;
  const latest = new Map(changes.map(({ id, feature }) => [id, feature && { ...feature, id }]));
  const attributeNames = new Set(base.attributes.map(({ name }) => name));
  for (const feature of latest.values())
    for (const name of Object.keys(feature?.attributes ?? {})) attributeNames.add(name);

  // A changed feature keeps its row, and new ones follow the base.
  const builder = new FeatureTableBuilder([...attributeNames]);
  for (let row = 0; row < base.count; row++) {
    const id = base.ids[row]!;
    const feature = latest.has(id) ? latest.get(id) : featureAt(base, row);
    latest.delete(id);
    if (feature) builder.add(feature);
  }
  for (const feature of latest.values()) if (feature) builder.add(feature);
  return builder.finish();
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
