import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import type { ReviewSettings } from "#core/contract/schemas/review.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Step } from "#core/survey/layer.ts";
import { jobOf } from "#core/survey/quality/job.ts";
import { type Verdict, verdictOf } from "#core/survey/quality/verdict.ts";
import type { Say } from "#core/survey/quality/wording.ts";
import { textWithParams } from "#src/i18n/notes.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { useLoaded } from "./layer-data.ts";
import { useReviewSettings } from "./review.ts";

const verdicts = new WeakMap<FeatureTable, { settings: ReviewSettings; verdict: Verdict }>();

function verdictOfTable(version: LayerVersion, table: FeatureTable, steps: Step[], settings: ReviewSettings): Verdict {
  const last = verdicts.get(table);
  if (last?.settings === settings) return last.verdict;
  const job = last?.verdict.job ?? jobOf(table, rulerOfLayer(version), steps);
  const verdict = verdictOf(job, settings.tolerances, settings.control);
  verdicts.set(table, { settings, verdict });
  return verdict;
}

/** `table` is the version's. Without it nothing is fetched or checked. */
export function useVerdict(version: LayerVersion, table: FeatureTable | undefined): Verdict | undefined {
  const steps = useLoaded(version, table !== undefined).data?.content.steps;
  const settings = useReviewSettings().data;
  return table && steps && settings && verdictOfTable(version, table, steps, settings);
}

export function useSay(): Say {
  const { t } = useTranslation();
  return useMemo(() => (key, params) => textWithParams(t, `notes.verdict.${key}`, params), [t]);
}
