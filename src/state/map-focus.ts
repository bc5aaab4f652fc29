import { create } from "zustand";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import type { Bounds } from "#core/survey/features.ts";
import { go } from "./address.ts";

interface MapFocus {
  /** The point under the pointer. */
  hovered: { layerId: string; vertex: number } | null;
  hoveredShape: { layerId: string; row: number } | null;
  hoveredProject: string | null;
  /** A typed position, in the coordinates of the frame on show. */
  marker: [east: number, north: number] | null;
  /** What the map should show next. It waits until that layer is active. */
  wanted: { layerId: string; part: "all" | "selection" | "drop" } | null;
  /** Imports begun in this tab: the map goes to their layers when they arrive, and not to a colleague's. */
  awaitedImports: string[];
}

export const useMapFocus = create<MapFocus>(() => ({
  hovered: null,
  hoveredShape: null,
  hoveredProject: null,
  marker: null,
  wanted: null,
  awaitedImports: [],
}));

export function zoomTo({ id }: Layer, part: "all" | "selection" | "drop" = "all"): void {
  go({ layer: id });
  useMapFocus.setState({ wanted: { layerId: id, part } });
}

export function awaitImport(importId: string): void {
  useMapFocus.setState(({ awaitedImports }) => ({ awaitedImports: [...awaitedImports, importId] }));
}

export const isOnEarth = ({ placement }: Pick<LayerVersion, "placement">): boolean =>
  placement !== null && placement.system.kind !== "local";

/** In the coordinates of the layer's spatial index. */
export const extentOf = (version: LayerVersion): Bounds | null =>
  isOnEarth(version) ? version.footprint : version.bounds;

/** A lone point is shown with room around it, but a small model or cloud fills the view. */
export const closestZoomFor = (layers: Layer[]): number | undefined =>
  layers.every(({ kind }) => kind === "mesh" || kind === "cloud") ? 24 : undefined;
