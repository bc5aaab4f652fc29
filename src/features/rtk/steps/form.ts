import type { Bench } from "#core/survey/steps/bench.ts";
import type { DraftField, StepDraft } from "#core/survey/steps/draft.ts";

/** What the fields of each kind of correction are given. */
export interface FormProps {
  draft: StepDraft;
  bench: Bench;
  change: (parts: Partial<StepDraft>) => void;
  /** The props of a `TextField`. */
  field: (
    name: DraftField,
    label: string,
  ) => { label: string; value: string; error?: string; onChange: (text: string) => void };
}
