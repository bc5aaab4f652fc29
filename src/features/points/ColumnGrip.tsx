import { type PointerEvent, useRef } from "react";
import { create } from "zustand";

const NARROWEST = 64;

/** The widths that the user has dragged, by layer and column, until the page is left. */
export const useDraggedWidths = create<Record<string, Record<string, number | undefined>>>(() => ({}));

/** A double click gives the column its own width again. */
export function ColumnGrip({ layerId, column }: { layerId: string; column: string }) {
  const drag = useRef({ from: 0, width: 0, sense: 1 });
  const setWidth = (width?: number) =>
    useDraggedWidths.setState((all) => ({ [layerId]: { ...all[layerId], [column]: width } }));

  function grab({ currentTarget, clientX, pointerId }: PointerEvent<HTMLElement>) {
    const sense = currentTarget.matches(":dir(rtl)") ? -1 : 1;
    drag.current = { from: clientX, width: currentTarget.parentElement!.offsetWidth, sense };
    currentTarget.setPointerCapture(pointerId);
  }
  function move({ currentTarget, clientX, pointerId }: PointerEvent<HTMLElement>) {
    const { from, width, sense } = drag.current;
    if (currentTarget.hasPointerCapture(pointerId)) setWidth(Math.max(NARROWEST, width + sense * (clientX - from)));
  }
  return <div data-grip onPointerDown={grab} onPointerMove={move} onDoubleClick={() => setWidth()} />;
}
