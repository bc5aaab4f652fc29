import { useEffect, useEffectEvent } from "react";
import { workspaceCamera } from "#src/map/camera.ts";
import { type PointSet, positionOf } from "#src/map/drawn-points.ts";
import type { Frame } from "#src/map/frame.ts";
import { usePlace } from "#src/state/address.ts";

/** Brings a newly picked point into view: a row's point may lie off screen, and the inspector may open over it. */
export function useSelectionInView(drawn: PointSet[], frame: Frame): void {
  const selected = usePlace("selected");
  const reveal = useEffectEvent(() => {
    const set = drawn.find((each) => each.selected);
    const vertex = set?.selected?.indexOf(1) ?? -1;
    if (!set || vertex < 0 || !Number.isFinite(set.index.east(vertex))) return;
    workspaceCamera.reveal(positionOf(frame, set.index, vertex));
  });
  useEffect(() => {
    if (/^\d+$/.test(selected ?? "")) reveal();
  }, [selected]);
}
