import { useMemo } from "react";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Design } from "#core/survey/road/design.ts";
import { endOf, piecesOf } from "#core/survey/road/element.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import type { Placer } from "#src/map/road/paint-road.ts";
import { bringIntoView } from "#src/map/sketch/sheet-space.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { placerOnMap } from "#src/state/map-review.ts";

/** From the road's coordinates to the map's, and back. */
export function usePlacers(system: CoordinateSystem | null): { place: Placer; unplace: Placer } {
  return useMemo(() => {
    const back = system && system.kind !== "local" ? createTransform(WGS84, system) : null;
    return { place: placerOnMap(system), unplace: (spot) => (back ? back.point({ ...spot, height: null }) : spot) };
  }, [system]);
}

export function boundsOfSpots(spots: (Spot | null)[]): Bounds | null {
  return boundsOf({ north: spots.map((spot) => spot?.north ?? NaN), east: spots.map((spot) => spot?.east ?? NaN) });
}

/** Enough of a road's points to frame it. */
export const outlineOf = ({ elements, corners }: Design): Spot[] => [
  ...corners,
  ...elements.flatMap((element) => [...piecesOf(element, Infinity, 0.5), endOf(element)]),
];

/** Pans the map, if need be, to a point of the road. */
export function useReveal(system: CoordinateSystem | null): (spot: Spot) => void {
  const [{ place }, { frame }] = [usePlacers(system), useSheet()];
  return (spot) => {
    const placed = place(spot);
    if (placed) bringIntoView(workspaceCamera, frame, placed);
  };
}
