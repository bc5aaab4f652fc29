import { isVisiting } from "#src/api/visit.ts";
import { queryOptions, useQuery } from "@tanstack/react-query";
import type { LayerContent, LayerVersion } from "#core/contract/schemas/layers.ts";
import { decodeFeatures } from "#core/survey/feature-store.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { fetchBytes } from "#src/api/download.ts";
import { queryClient, replyOptions } from "./server-data.ts";

/** A version never changes. Its columns can be a hundred megabytes, so they go soon after their last reader. */
const BULK = { structuralSharing: false, gcTime: 5000 } as const;

/** The table and the index share one reply, but never one whose signed addresses are about to expire. */
function contentOf({ id }: LayerVersion): Promise<LayerContent> {
  const key = isVisiting() ? "getSharedLayerContent" : "getLayerContent";
  return queryClient.fetchQuery({ ...replyOptions(key, { params: { id } }), staleTime: 5000 });
}

export function tableOptions(version: LayerVersion) {
  return queryOptions({
    ...BULK,
    queryKey: ["featureTable", version.id],
    async queryFn({ signal }): Promise<FeatureTable> {
      const { baseUrl, changes, steps } = await contentOf(version);
      return resolveVersion({ base: decodeFeatures(await fetchBytes(baseUrl, signal)), changes, steps });
    },
  });
}

export const loadTable = (version: LayerVersion) => queryClient.fetchQuery(tableOptions(version));

/** The index alone is enough to draw, and is a fraction of the table's size. */
export function indexOptions(version: LayerVersion) {
  return queryOptions({
    ...BULK,
    queryKey: ["pointIndex", version.id],
    async queryFn({ signal }): Promise<PointIndex> {
      const { indexUrl, changes, steps } = await contentOf(version);
      if (indexUrl && changes.length + steps.length === 0) return new PointIndex(await fetchBytes(indexUrl, signal));
      const table = await loadTable(version);
      return new PointIndex(buildSpatialIndex(table, version.placement?.system ?? null).bytes);
    },
  });
}

export const useFeatureTable = (version: LayerVersion) => useQuery(tableOptions(version));
