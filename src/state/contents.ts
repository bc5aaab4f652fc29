import { queryOptions, useQueries } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { useShallow } from "zustand/shallow";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { heightsAt } from "#core/survey/bulk/raster.ts";
import { parseRoad } from "#core/survey/road/road-file.ts";
import type { Road } from "#core/survey/road/road.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import { levelerOf, type Tin } from "#core/survey/surface/tin.ts";
import { fetchBytes } from "#src/api/download.ts";
import { heightTileOf, type OpenPack, packOptions, partUrlOf } from "./packs.ts";
import { showFailure } from "./editing-queue.ts";
import { queryClient } from "./server-data.ts";
import { tinOptions } from "./surfaces.ts";

/** What a layer has beside its features. */
export interface Content {
  layer: Layer;
  origin: Origin;
  pack?: OpenPack;
  tin?: Tin;
  road?: Road;
}

export const originOf = ({ placement, coordinates }: LayerVersion): Origin => ({
  system: placement?.system ?? null,
  geographic: coordinates === "geographic",
});

const contentOptions = ({ kind, version }: Layer) =>
  queryOptions({
    queryKey: ["content", version.id],
    structuralSharing: false,
    gcTime: 5000,
    async queryFn({ signal }): Promise<Pick<Content, "pack" | "tin" | "road">> {
      if (kind === "surface") return { tin: await queryClient.fetchQuery(tinOptions(version)) };
      if (kind !== "road") return { pack: await queryClient.fetchQuery(packOptions(version)) };
      return {
        road: parseRoad(new TextDecoder().decode(await fetchBytes((await partUrlOf(version, "road"))!, signal))),
      };
    },
  });

const made = new WeakMap<object, Content>();

/** Of those of the layers that have any, as each arrives. One is the same object until its layer changes. */
export function useContents(all: Layer[]): { contents: Content[]; isLoading: boolean } {
  const layers = useShallow((each: Layer[]) => each.filter(({ kind }) => kind !== "features"))(all);
  const queries = useQueries({ queries: layers.map(contentOptions) });
  const loaded = useShallow((each: typeof queries) => each.map(({ data }) => data))(queries);
  const failure = queries.find(({ error }) => error)?.error;
  useEffect(() => {
    if (failure) showFailure(failure);
  }, [failure]);
  const contents = useMemo(
    () =>
      layers.flatMap((layer, at) => {
        const own = loaded[at];
        if (own && made.get(own)?.layer !== layer)
          made.set(own, { ...own, layer, origin: { ...originOf(layer.version), unit: own.tin?.unit } });
        return own ? made.get(own)! : [];
      }),
    [layers, loaded],
  );
  return { contents, isLoading: queries.some(({ isPending }) => isPending) };
}

export const isElevation = ({ pack }: Content): boolean =>
  pack?.is("raster") === true && pack.manifest.content === "heights";

export const columnsOfSpots = (spots: (Spot & { height?: number | null })[]) => ({
  north: Float64Array.from(spots, ({ north }) => north),
  east: Float64Array.from(spots, ({ east }) => east),
  height: Float64Array.from(spots, ({ height }) => height ?? NaN),
});

/** A surface's or an elevation model's heights at spots of another system, in that system. `level` is the model's overview. */
export async function heightsOver(
  { origin, tin, pack }: Content,
  spots: Spot[],
  space: Origin,
  level = 0,
): Promise<Float64Array> {
  const own = carrierOf(space, origin).carry(columnsOfSpots(spots));
  const there = spots.map((_, at) => ({ north: own.north[at]!, east: own.east[at]! }));
  const heights = pack?.is("raster")
    ? await heightsAt(pack.manifest, Math.min(level, pack.manifest.levels.length - 1), there, (...tile) =>
        heightTileOf(pack, ...tile),
      )
    : there.map(levelerOf(tin!));
  return carrierOf(origin, space).carry({ ...own, height: Float64Array.from(heights) }).height;
}
