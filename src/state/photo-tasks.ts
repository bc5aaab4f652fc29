import { createActor, fromPromise } from "xstate";
import { create } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { PhotoMark } from "#core/survey/photos/measured.ts";
import { markingMachine, type Saving } from "#machines/marking/marking-machine.ts";
import { go, useDrawerPath, usePlace } from "./address.ts";
import { zoomTo } from "./map-focus.ts";
import { useLayers } from "./project.ts";

/** The layer of the task that the photos' drawer has open. */
export function useOpenTaskLayer(): Layer | undefined {
  const [drawer, id, layers] = [useDrawerPath(), usePlace("task"), useLayers().data];
  return drawer === "/rtkimg" ? layers?.find((layer) => layer.id === id && layer.kind === "photos") : undefined;
}

export function openTask(layer: Layer): void {
  go({ drawer: "/rtkimg", task: layer.id, photo: null, layer: layer.id });
  zoomTo(layer);
}

/** The photos on the screen, whose footprints the map draws. The first is the large one. */
export const usePhotosOnShow = create<{ layerId: string | null; photos: string[] }>(() => ({
  layerId: null,
  photos: [],
}));

/** The open task supplies these, since they need its photos and poses. */
export const markingPorts = {
  propose: (_marks: PhotoMark[], _signal: AbortSignal): Promise<PhotoMark[]> => Promise.resolve([]),
  save: (_saving: Saving): Promise<void> => Promise.reject(new Error("No task is open.")),
};

/** It outlives the drawer, so that a look at another one loses no marks. */
export const marking = createActor(
  markingMachine.provide({
    actors: {
      propose: fromPromise(({ input, signal }) => markingPorts.propose(input, signal)),
      save: fromPromise(({ input }) => markingPorts.save(input)),
    },
  }),
).start();
