import { useQuery } from "@tanstack/react-query";
import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { isAllPoints } from "#core/survey/shapes/counts.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { packOptions } from "#src/state/packs.ts";

export const countText = (t: TFunction, count: number, points: boolean): string =>
  points ? t("layers.pointCount", { count }) : t("projectMap.featureCount", { count });

/** The table if something else has loaded it: a list of layers fetches none. */
export const useTableAtHand = (version: LayerVersion): FeatureTable | undefined =>
  useQuery({ ...tableOptions(version), enabled: false }).data;

/** "Points" only of a layer that is known to hold nothing else. */
export function useFeatureCount({ kind, version }: Pick<Layer, "kind" | "version">): string {
  const { t } = useTranslation();
  const table = useTableAtHand(version);
  // Only its small manifest says whether a raster is an image, heights or a volume.
  const pack = useQuery({ ...packOptions(version), enabled: kind === "raster" }).data;
  if (pack?.is("raster")) return t(`layers.kind.${pack.manifest.content}`);
  if (kind !== "features") return t(`layers.kind.${kind}`);
  return countText(t, version.count, table !== undefined && table.count > 0 && isAllPoints(table));
}
