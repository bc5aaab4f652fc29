import type { Layer } from "#core/contract/schemas/layers.ts";
import type { CodeSet } from "#core/survey/codes/code-set.ts";
import type { Linework } from "#core/survey/codes/linework.ts";
import { sourcesOf } from "#core/survey/codes/stale-lines.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";
import { applyEdit, applySetup, createLayer, newFeatureIds } from "#src/state/editing.ts";
import { loadTable } from "#src/state/layer-data.ts";

/** Lines take the points' own numbers, so they can go only to a layer in the very same system. */
export const canTakeLinesOf = (points: Layer, other: Layer): boolean =>
  other.id !== points.id &&
  other.version.coordinates === points.version.coordinates &&
  JSON.stringify(other.version.placement?.system) === JSON.stringify(points.version.placement?.system);

/** The features that an earlier joining of these points made. */
function idsJoinedFrom(table: FeatureTable, source: string): number[] {
  const sources = sourcesOf(table);
  return sources ? Array.from(table.ids).filter((_, row) => textAt(sources, row) === source) : [];
}

/** `target` is a layer, the name of a new one, or null for symbols alone. Returns whether all was taken. */
export async function applyCodes(
  points: Layer,
  codeSet: CodeSet,
  { features }: Linework,
  target: Layer | string | null,
) {
  if (JSON.stringify(codeSet) !== JSON.stringify(points.version.setup.codeSet)) await applySetup(points, { codeSet });
  if (target === null) return true;
  if (typeof target === "string") {
    if (features.length === 0) return true;
    await createLayer({
      projectId: points.projectId,
      name: target,
      system: points.version.placement?.system ?? null,
      style: { labels: [] },
      features: features.map((feature, i) => ({ ...feature, id: i + 1 })),
    });
    return true;
  }
  const earlier = idsJoinedFrom(await loadTable(target.version), points.name);
  const ids = newFeatureIds(target, features.length);
  const changes = [
    ...earlier.map((id) => ({ id, feature: null })),
    ...features.map((feature, i) => ({ id: ids[i]!, feature: { ...feature, id: ids[i]! } })),
  ];
  return changes.length === 0 || applyEdit(target, changes);
}
