import { queryOptions } from "@tanstack/react-query";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import { decodeTin } from "#core/survey/surface/tin-store.ts";
import { fetchBytes } from "#src/api/download.ts";
import { loadContent } from "./layer-contents.ts";

/** A surface layer's triangles. With no version it waits. */
export const tinOptions = (version: LayerVersion | undefined) =>
  queryOptions({
    queryKey: ["tin", version?.baseId],
    enabled: version !== undefined,
    structuralSharing: false,
    gcTime: 5000,
    queryFn: async ({ signal }) =>
      decodeTin(await fetchBytes((await loadContent(version!, { fresh: true })).partUrls!.tin!, signal)),
  });
