import { useCallback } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { dayOf } from "#core/survey/style/dates.ts";
import { isVisiting } from "#src/api/visit.ts";
import { useOtherProjectIds } from "./other-projects.ts";
import { useProject } from "./project.ts";
import { useReply } from "./server-data.ts";

/** Each layer's survey date. A link knows only the dates that were stated, and those of its versions. */
export function useSurveyDays(wanted = true): (layer: Layer) => number {
  const project = useProject().data;
  const others = useOtherProjectIds();
  const asked = wanted && project && !isVisiting();
  const dates = useReply(
    "listSurveyDates",
    asked ? { body: { spaceId: project.spaceId, projectIds: [project.id, ...others] } } : null,
  ).data?.layers;
  return useCallback(
    ({ id, style, version }) =>
      dayOf(style.surveyDate ?? dates?.find(({ layerId }) => layerId === id)?.surveyDate ?? version.createdAt),
    [dates],
  );
}
