import { changesOf, latestOf, storedFeatures } from "#core/survey/editing/apply-changes.ts";
import { changedFields, withFields } from "#core/survey/editing/merge.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";

/** A change that a newer file made and not a user, or that undid such a change. */
export const FILE_UPDATES = ["applied", "undone"] as const;
export type FileUpdate = (typeof FILE_UPDATES)[number];

export interface RecordedChange extends Change {
  fileUpdate?: FileUpdate;
}

/**
 * What the layer would be with its files alone, as changes to its base. Whatever differs from that is a user's work.
 * Without it, the third day's file would find the second day's positions and take them for edits to be kept.
 */
export function changesByFiles(base: FeatureTable, history: RecordedChange[]): Change[] {
  const touched = new Set(history.flatMap(({ id, fileUpdate }) => (fileUpdate ? id : [])));
  const original = storedFeatures(base, new Map(), [...touched]);
  const now = new Map<number, Feature | null>(original);
  const told = new Map([...touched].map((id) => [id, [original.get(id) ?? null]]));

  for (const { id, feature, fileUpdate } of history) {
    const states = told.get(id);
    if (!states) continue;
    const [was, last] = [now.get(id), states.at(-1)];
    if (fileUpdate === "applied")
      states.push(feature && was && last ? withFields(last, feature, changedFields(was, feature)) : feature);
    else if (fileUpdate === "undone" && states.length > 1) states.pop();
    now.set(id, feature);
  }
  return changesOf(latestOf([...told].map(([id, states]) => ({ id, feature: states.at(-1) ?? null }))));
}
