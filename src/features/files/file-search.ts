import { createActor } from "xstate";
import { create } from "zustand";
import type { Entry } from "#core/contract/schemas/folders.ts";
import type { Bounds } from "#core/survey/features.ts";
import { boxSelectMachine } from "#machines/box-select/box-select-machine.ts";
import { workspaceCamera } from "#src/map/camera.ts";

/** What the files drawer and the map tell each other. */
export const useFilesOnMap = create<{ listed: Entry[]; hovered: string | null; box: Bounds | null }>(() => ({
  listed: [],
  hovered: null,
  box: null,
}));

function findIn([west, south, east, north]: Bounds): void {
  // The map repeats the world sideways, and footprints lie in its first copy.
  const turn = Math.round((west + east) / 720) * 360;
  useFilesOnMap.setState({ box: [Math.max(-180, west - turn), south, Math.min(180, east - turn), north] });
}

export const findByBox = createActor(
  boxSelectMachine.provide({ actions: { select: (_, { box }) => findIn(workspaceCamera.boundsOf(box)) } }),
).start();
