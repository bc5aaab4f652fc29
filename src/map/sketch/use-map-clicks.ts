import type { MapMouseEvent } from "maplibre-gl";
import { useEffect, useEffectEvent } from "react";
import { useMap } from "react-map-gl/maplibre";
import type { Pair } from "#src/map/frame.ts";
import { useTakenMap } from "./taken-map.ts";

export interface MapPointer {
  /** On the map's plane. */
  position: Pair;
  altKey: boolean;
}

export interface PointerHandlers {
  point: (pointer: MapPointer) => void;
  click: (pointer: MapPointer) => void;
  leave: () => void;
}

/** Takes the clicks of the enclosing map. It still pans and zooms, but not by a double click. */
export function useMapClicks(handlers: PointerHandlers): void {
  const map = useMap().current!.getMap();
  const latest = useEffectEvent(() => handlers);

  useEffect(() => {
    let position: Pair | null = null;
    const pointerOf = ({ lngLat, originalEvent }: MapMouseEvent) => ({
      position: (position = lngLat.toArray()),
      altKey: originalEvent.altKey,
    });
    function leave() {
      position = null;
      latest().leave();
    }
    const subscriptions = [
      map.on("mousemove", (event) => latest().point(pointerOf(event))),
      map.on("click", (event) => {
        useTakenMap.setState({ clickedAt: event.originalEvent.timeStamp });
        latest().click(pointerOf(event));
      }),
      map.on("mouseout", leave),
    ];
    function onKey(event: KeyboardEvent) {
      if (event.key !== "Alt" || !position) return;
      // Alt alone would otherwise open the browser's menu.
      event.preventDefault();
      latest().point({ position, altKey: event.altKey });
    }
    const keys = new AbortController();
    for (const type of ["keydown", "keyup"] as const) window.addEventListener(type, onKey, { signal: keys.signal });
    map.doubleClickZoom.disable();
    useTakenMap.setState({ taken: true });
    return () => {
      for (const subscription of subscriptions) subscription.unsubscribe();
      keys.abort();
      map.doubleClickZoom.enable();
      useTakenMap.setState({ taken: false });
      leave();
    };
  }, [map]);
}
