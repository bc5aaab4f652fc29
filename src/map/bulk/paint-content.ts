import { useShallow } from "zustand/shallow";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { isDense } from "#core/survey/surface/draw.ts";
import { type Content, useContents } from "#src/state/contents.ts";
import { paintRaster, type Sheet } from "#src/ui/bulk/paint-raster.ts";
import { paintCloud } from "./paint-cloud.ts";
import { paintSurface } from "./paint-surface.ts";

/** The visible rasters, clouds and dense surfaces, which are painted under every feature. */
export function usePainted(layers: Layer[]): { contents: Content[]; isLoading: boolean } {
  const { contents, isLoading } = useContents(
    layers.filter(({ kind, style }) => style.visible && ["raster", "cloud", "surface"].includes(kind)),
  );
  return {
    contents: useShallow((all: Content[]) => all.filter(({ tin }) => !tin || isDense(tin)))(contents),
    isLoading,
  };
}

/** `centre` is the sheet's, in the content's own numbers. Returns how many things it drew. */
export async function paintContent(sheet: Sheet, centre: Spot, { layer, pack, tin }: Content): Promise<number> {
  if (tin) return paintSurface(sheet, centre, tin, layer);
  if (pack?.is("raster")) return paintRaster(sheet, pack, layer);
  return pack?.is("cloud") ? paintCloud(sheet, centre, pack, layer) : 0;
}
