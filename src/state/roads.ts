import { create } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Bounds } from "#core/survey/features.ts";
import { isVisiting } from "#src/api/visit.ts";
import { go, placeOf, useDrawerPath, usePlace } from "./address.ts";
import { usePanels } from "./panels.ts";
import { useList } from "./server-data.ts";
import { useSpace } from "./space.ts";

export function useRoads(enabled = true) {
  const space = useSpace();
  return useList("listRoads", enabled && !isVisiting() ? { query: { spaceId: space.id } } : null);
}

export function useRoadOfLayer({ id, kind }: Layer) {
  return useRoads(kind === "road").data?.find(({ projects }) => projects.some(({ layerId }) => layerId === id));
}

/** The road that the roads' drawer has open. */
export function useOpenRoadId(): string | null {
  const id = usePlace("road");
  return useDrawerPath() === "/road" ? id : null;
}

export function openRoad(id: string): void {
  usePanels.setState({ drawerCollapsed: false, layerDetails: false });
  go({ drawer: "/road", road: id, selected: null, view: placeOf("view") === null ? null : "2d" });
}

/** What the map needs to know of the open road, which may be in no project. */
export interface RoadOnShow {
  id: string;
  /** Null while it has no position, or could not be loaded. */
  place: {
    system: CoordinateSystem | null;
    /** In its own coordinates, and in those of the map's frame. */
    bounds: Bounds;
    extent: Bounds;
  } | null;
  /** Its layers give way to the editor's own picture. */
  layerIds: string[];
}

export const useRoadOnShow = create<{ road: RoadOnShow | null }>(() => ({ road: null }));

/** A station that the search has found, for the road's drawer to go to. */
export const useSoughtStation = create<{ sought: { roadId: string; text: string } | null }>(() => ({ sought: null }));
