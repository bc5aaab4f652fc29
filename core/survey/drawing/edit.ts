import type { Spot } from "#core/survey/arcs.ts";
import type { Feature } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";

export type NewFeature = Omit<Feature, "id">;

/** One step of undo. */
export interface Edit {
  changes: Change[];
  added: NewFeature[];
}

export interface Refused {
  reason:
    | "lineTooShort"
    | "areaTooSmall"
    | "crossesItself"
    | "holeOutside"
    | "straightArc"
    | "arcUnfinished"
    | "samePlace"
    | "lastVertex"
    | "fixedCorners"
    | "atEnd"
    | "cutCrossesItself"
    | "cutNotAcross"
    | "offTheGlobe";
  /** The place to blame, in the layer's numbers. */
  at?: Spot;
}

export type Outcome = Edit | Refused;

export const isRefused = (outcome: object): outcome is Refused => "reason" in outcome;

export const adding = (feature: NewFeature): Edit => ({ changes: [], added: [feature] });

export const replacing = (features: Feature[], added: NewFeature[] = []): Edit => ({
  changes: features.map((feature) => ({ id: feature.id, feature })),
  added,
});

export const deleting = (ids: Iterable<number>): Edit => ({
  changes: Array.from(ids, (id) => ({ id, feature: null })),
  added: [],
});

export function changesOf({ changes, added }: Edit, newIds: number[]): Change[] {
  return [...changes, ...added.map((feature, i) => ({ id: newIds[i]!, feature: { ...feature, id: newIds[i]! } }))];
}
