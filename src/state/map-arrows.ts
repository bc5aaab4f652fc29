import { useEffect } from "react";
import { create } from "zustand";
import type { Spot } from "#core/survey/arcs.ts";

/** A difference of millimetres, drawn far longer than it is. */
export interface Arrow {
  /** In the map's data coordinates, as a layer's spatial index has them: WGS 84 on Earth, else the plain grid. */
  from: Spot;
  /** Where it truly ends. */
  to: Spot;
  tone: "within" | "beyond" | "off";
  label?: string;
}

export const useMapArrows = create<{ arrows: Arrow[] }>(() => ({ arrows: [] }));

/** Shows these arrows for as long as the caller is mounted. The map picks their scale, and shows it. */
export function useArrowsOnMap(arrows: Arrow[]): void {
  useEffect(() => {
    useMapArrows.setState({ arrows });
    return () => useMapArrows.setState({ arrows: [] });
  }, [arrows]);
}
