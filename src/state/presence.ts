import { useCallback } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { presenceOf } from "#core/survey/style/presence.ts";
import { useSurveyDays } from "./survey-days.ts";
import { useTimeRange } from "./time-range.ts";

export type Presence = (layer: Layer, table: FeatureTable) => (row: number) => boolean;

/** Which rows the map has on show, for commands that must not reach the others unseen. */
export function usePresence(): Presence {
  const range = useTimeRange((time) => time.range);
  const dayOfLayer = useSurveyDays(range !== null);
  return useCallback(
    (layer, table) =>
      layer.style.visible
        ? presenceOf(table, layer.style, range && { range, layerDay: dayOfLayer(layer) })
        : () => false,
    [range, dayOfLayer],
  );
}
