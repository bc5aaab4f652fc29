import { useCallback } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { dayOf } from "#core/survey/style/dates.ts";

export function useSurveyDays(_enabled = true): (layer: Layer) => number {
  return useCallback(({ style, version }) => dayOf(style.surveyDate ?? version.createdAt), []);
}
