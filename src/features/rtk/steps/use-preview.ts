import { hashKey } from "@tanstack/react-query";
import { useDeferredValue, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { anchorsOf } from "#core/survey/steps/anchors.ts";
import { benchAt } from "#core/survey/steps/bench.ts";
import { stepOfDraft } from "#core/survey/steps/draft-step.ts";
import { previewOf } from "#core/survey/steps/preview.ts";
import { typingHabits } from "#src/features/rtk/typed.ts";
import type { Reviewed } from "#src/features/rtk/WithVerdict.tsx";
import { contentShown, useLoaded } from "#src/state/layer-data.ts";
import { useSelection } from "#src/state/selection.ts";
import type { Correction } from "./correcting.ts";

/** The step that a form stands for, and what it would do. */
export function usePreview({ layer: { version }, verdict: { job }, settings }: Reviewed, correction: Correction) {
  const { t } = useTranslation();
  const { replacing, draft } = correction;
  // It is loaded, since there is a verdict.
  const loaded = useLoaded(version).data!;
  const content = useMemo(() => contentShown(version, loaded), [version, loaded]);
  const place = replacing ? job.steps.findIndex((step) => hashKey([step]) === hashKey([replacing])) : job.steps.length;
  const at = place < 0 ? job.steps.length : place;
  const bench = useMemo(() => benchAt(content, at, { ...version, space: job.space }), [content, at, version, job]);
  const selected = useSelection(job.table).rows;

  // The shot that is tied stays on offer while other points are selected for the shift to reach.
  const tiedId = Number(/^shot (\d+)/.exec(draft.tie?.from ?? "")?.[1]);
  const anchors = useMemo(() => {
    const picked = [...(selected.length === 1 ? selected : []), bench.stored.ids.indexOf(tiedId)];
    const rows = picked.filter((row) => bench.job.points.includes(row));
    return anchorsOf(bench.job, settings.control, rows, (nth) => t("rtk.shift.base", { nth }));
  }, [bench, settings, selected, tiedId, t]);

  const settled = useDeferredValue(draft);
  const outcome = useMemo(() => {
    if (place < 0) return { problems: {}, preview: new Refusal("stepsChangedMeanwhile") };
    const read = orRefusal(() => stepOfDraft(settled, { bench, anchors, selected, habits: typingHabits() }));
    if (read instanceof Refusal) return { problems: {}, preview: read };
    const { step, problems } = read;
    return { problems, preview: step && orRefusal(() => ({ step, ...previewOf(step, bench) })) };
  }, [place, settled, bench, anchors, selected]);
  return { ...outcome, content, bench, anchors, selected, isCurrent: settled === draft };
}

export type Preview = Exclude<ReturnType<typeof usePreview>["preview"], Refusal | null>;
