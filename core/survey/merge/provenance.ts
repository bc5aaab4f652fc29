import { applyChanges, changesOf, storedFeatures } from "#core/survey/editing/apply-changes.ts";
import { changedFields, withFields } from "#core/survey/editing/merge.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Change, ChangeOrigin } from "#core/survey/layer.ts";

/**
 * What the layer would be with only the changes of these origins. Whatever differs from that is someone's work. Without
 * it, the third day's file would find the second day's positions and take them for edits to be kept.
 */
export function layerMadeBy(origins: readonly ChangeOrigin[], base: FeatureTable, history: Change[]): FeatureTable {
  const counts = ({ origin }: Change) => origin !== undefined && origins.includes(origin);
  const touched = new Set(history.filter(counts).map(({ id }) => id));
  const original = storedFeatures(base, new Map(), [...touched]);
  const [actual, made] = [new Map<number, Feature | null>(original), new Map<number, Feature | null>(original)];

  for (const change of history) {
    const { id, feature } = change;
    if (!touched.has(id)) continue;
    const [was, last] = [actual.get(id), made.get(id)];
    if (counts(change))
      made.set(id, feature && was && last ? withFields(last, feature, changedFields(was, feature)) : feature);
    actual.set(id, feature);
  }
  return applyChanges(base, changesOf(made));
}
