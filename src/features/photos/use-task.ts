import { useSelector } from "@xstate/react";
import { useMemo } from "react";
import { create } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { type Camera, camerasOf } from "#core/survey/photos/camera.ts";
import { gridOfTask, type PhotoTask } from "#core/survey/photos/task.ts";
import type { Origin } from "#core/survey/surface/carry.ts";
import { useContents } from "#src/state/contents.ts";
import type { OpenPack } from "#src/state/packs.ts";
import { marking, useOpenTaskLayer } from "#src/state/photo-tasks.ts";

export interface OpenTask {
  layer: Layer;
  pack: OpenPack<PhotoTask>;
  task: PhotoTask;
  /** What its poses are in. */
  grid: Origin;
  /** Of the photos that can be measured in, by name. */
  cameras: Map<string, Camera>;
}

const opened = new WeakMap<object, OpenTask>();

/** Undefined while it loads. It is the same object for everyone who asks. */
export function useTask(): OpenTask | undefined {
  const layer = useOpenTaskLayer();
  const [content] = useContents(layer ? [layer] : []).contents;
  return useMemo(() => {
    if (!content?.pack?.is("photos")) return undefined;
    if (!opened.has(content)) {
      const task = content.pack.manifest;
      const cameras = camerasOf({ ...task, photos: task.photos.filter(({ picture }) => picture) });
      opened.set(content, {
        layer: content.layer,
        pack: content.pack,
        task,
        grid: gridOfTask(task, content.origin.system),
        cameras,
      });
    }
    return opened.get(content);
  }, [content]);
}

export const useMarking = () => useSelector(marking, ({ context }) => context);

export const TABS = ["measure", "points", "task"] as const;

interface Choices {
  tab: (typeof TABS)[number];
  /** The layer that one mark is taken to lie on. Undefined until it is chosen, and then empty for none. */
  surfaceId?: string;
  /** Where points are saved. Empty for the task's own layer. */
  layerId: string;
  code: string;
  showsFeatures: boolean;
  /** Of the task that the marks are in. */
  markedKey: string;
}

export const useChoices = create<Choices>(() => ({
  tab: "measure",
  layerId: "",
  code: "",
  showsFeatures: true,
  markedKey: "",
}));
