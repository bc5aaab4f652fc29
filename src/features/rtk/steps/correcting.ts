import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Step } from "#core/survey/layer.ts";
import type { StepDraft } from "#core/survey/steps/draft.ts";
import { startRevision } from "#src/features/rtk/revision.ts";
import { useReviewTab } from "#src/state/review.ts";

export interface Correction {
  layerId: string;
  draft: StepDraft;
  /** The step that it is to replace. */
  replacing?: Step;
}

export const correcting = startRevision<Correction>("correction");

export function beginCorrection({ id }: Layer, draft: StepDraft, replacing?: Step): void {
  correcting.send({ type: "begin", draft: { layerId: id, draft, replacing } });
  useReviewTab.setState({ tab: "steps" });
}
