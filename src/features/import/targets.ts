import type { TFunction } from "i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { MergeMode } from "#core/survey/merge/prepare.ts";

/** What a file does to the layer that an earlier version of it gave. `update` and `extend` go on to a merge. */
export type Target = "update" | "extend" | "replace" | "add";

export const MERGE_MODE_OF: Partial<Record<Target, MergeMode>> = { update: "replace", extend: "add" };

/** The review's warning that a plain replacement leaves the layer's edits and steps behind. */
export const LEAVES_WORK = "replacingLeavesEdits";

/** The usual one comes first. A file of several layers is merged a layer at a time, from their menus. */
export function targetsFor(t: TFunction, earlier: Layer, review: ImportReview | null, isReadAgain: boolean) {
  const { layers, notes = [] } = review?.report ?? {};
  const params = { name: earlier.name, count: earlier.version.count };
  const several = layers !== undefined && layers.length > 1;
  const replacing = !layers
    ? "replace"
    : several
      ? "replaceByName"
      : layers[0]?.model
        ? "replaceModel"
        : "replaceFeatures";
  const replace: [Target, string] = ["replace", t(`import.${replacing}`, params)];
  const add: [Target, string] = ["add", t(several ? "import.addLayers" : "import.addLayer")];
  if (several || earlier.kind !== "features" || layers?.[0]?.model) return [replace, add];
  const update: [Target, string] = ["update", t("merge.import.update", params)];
  const extend: [Target, string] = ["extend", t("merge.import.extend", params)];
  if (isReadAgain) return [replace, update, add];
  return notes.some(({ code }) => code === LEAVES_WORK)
    ? [update, extend, replace, add]
    : [replace, update, extend, add];
}
