import type { Layer } from "#core/contract/schemas/layers.ts";
import { formatOfFileName } from "#core/formats/registry.ts";
import { isAllPoints } from "#core/survey/shapes/counts.ts";
import { useLayerReport } from "#src/state/project.ts";
import { useVerdict } from "#src/state/verdict.ts";
import { useTableAtHand } from "#src/ui/feature-count.ts";

/** A larger job is checked when its review is opened, so that the list of layers never waits for it. */
const MOST_CHECKED = 50_000;

/** How many points of a job need a decision. A drawing or a GIS file is not a job. */
export function useOpenFindings(layer: Layer): number {
  const file = useLayerReport(layer).data?.files[0]?.path;
  const table = useTableAtHand(layer.version);
  const { loadVectorReader, recognises } = formatOfFileName(file ?? "") ?? {};
  const isSurvey = layer.kind === "features" && file && !/\.zip$/i.test(file) && (!loadVectorReader || recognises);
  const isJob = isSurvey && table && table.count <= MOST_CHECKED && isAllPoints(table);
  return useVerdict(layer.version, isJob ? table : undefined)?.counts.open ?? 0;
}
