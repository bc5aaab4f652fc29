import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Position } from "#core/geodesy/transform.ts";
import { heightsOver, isElevation, useContents } from "#src/state/contents.ts";
import type { Ruler } from "#src/ui/coordinates.ts";

/** From the topmost surface or elevation model on show that has data at a position. */
export function useGroundHeight(layers: Layer[], ruler: Ruler, position: Position | null): number | null {
  const { contents } = useContents(
    layers.filter(({ kind, style }) => ["raster", "surface"].includes(kind) && style.visible),
  );
  const models = contents.filter((content) => content.tin ?? isElevation(content));
  const isAsked = models.length > 0 && position !== null && Number.isFinite(position.north);
  const { data } = useQuery({
    queryKey: ["groundHeight", models.map(({ layer }) => layer.version.id), position],
    enabled: isAsked,
    gcTime: 0,
    placeholderData: keepPreviousData,
    async queryFn() {
      const heights = await Promise.all(
        models.map((model) => heightsOver(model, [position!], model.origin.system ? ruler : model.origin)),
      );
      return heights.map(([height]) => height!).findLast(Number.isFinite) ?? null;
    },
  });
  return isAsked ? (data ?? null) : null;
}
