import { useSelector } from "@xstate/react";
import { create } from "zustand";
import { createActor } from "xstate";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Origin } from "#core/survey/surface/carry.ts";
import { measureMachine } from "#machines/measure/measure-machine.ts";
import { go, placeOf, useDrawerPath, usePlace } from "./address.ts";
import { useLayers } from "./project.ts";

/** What the scene's axes stand for: east, north and height in a grid, counted from `zero`. */
export interface Space extends Origin {
  zero: Triple;
}

/** The 3D drawer opens in 3D, unless the address says otherwise. With no layer there is nothing to stand up. */
export function useIs3d(): boolean {
  const [view, drawer, hasLayers] = [usePlace("view"), useDrawerPath(), Boolean(useLayers().data?.length)];
  return hasLayers && (view === null ? drawer === "/rtkmodel" : view === "3d");
}

export const show3d = (isWanted: boolean): void => go({ view: isWanted ? "3d" : "2d" });

/** For a tool that works on the map alone. */
export function leave3d(): void {
  if (placeOf("view") === "3d") go({ view: "2d" }, { replace: true });
}

/** What lies under the pointer in 3D, in the numbers of its own layer. */
export const useScenePointer = create<{ at: { position: Position; system: CoordinateSystem | null } | null }>(() => ({
  at: null,
}));

/** Counts the times that the view was asked to look straight down, or to tilt again. */
export const useSceneTilts = create(() => ({ count: 0 }));

/** Collects clicks for a section, a boundary or a model's pairs, on the map and in 3D alike. */
export const tracing = createActor(measureMachine).start();

export const isTracing = (): boolean => tracing.getSnapshot().matches("measuring");
export const useTracing = (): boolean => useSelector(tracing, (snapshot) => snapshot.matches("measuring"));
export const useTraced = () => useSelector(tracing, ({ context }) => context.marks);

/** The section's line, in the coordinates of the map's frame. It outlasts its tracing. */
export const useSectionLine = create<{ line: [east: number, north: number][] }>(() => ({ line: [] }));
