import { type PointerEvent, type RefObject, useEffect, useEffectEvent, useRef } from "react";
import type { Pixel } from "#core/survey/photos/camera.ts";

/** All in the pane's CSS pixels. */
interface Gestures {
  onMove: (from: Pixel, to: Pixel, factor: number) => void;
  onClick: (at: Pixel) => void;
  onHover: (at: Pixel | null) => void;
}

const DRAG_PIXELS = 4;

const middleOf = (all: Pixel[]) =>
  [0, 1].map((axis) => all.reduce((sum, each) => sum + each[axis]!, 0) / all.length) as Pixel;
const spreadOf = ([a, b]: Pixel[]) => (a && b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : 1);

/** A drag pans, the wheel and two fingers zoom, and a press that has not moved is a click. */
export function useGestures(element: RefObject<HTMLElement | null>, { onMove, onClick, onHover }: Gestures) {
  const press = useRef({ pointers: new Map<number, Pixel>(), isDrag: false });
  function placeOf({ clientX, clientY }: { clientX: number; clientY: number }): Pixel {
    const { left, top } = element.current!.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  const zoom = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    onMove(placeOf(event), placeOf(event), Math.exp(-event.deltaY * (event.deltaMode ? 0.08 : 0.0025)));
  });
  // React listens to the wheel passively, and the page would scroll or zoom too.
  useEffect(() => {
    const listening = new AbortController();
    element.current!.addEventListener("wheel", (event) => zoom(event), { passive: false, signal: listening.signal });
    return () => listening.abort();
  }, [element]);

  return {
    onPointerDown(event: PointerEvent) {
      const { pointers } = press.current;
      event.currentTarget.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, placeOf(event));
      press.current.isDrag = pointers.size > 1 || event.button !== 0;
    },
    onPointerMove(event: PointerEvent) {
      const [{ pointers }, at] = [press.current, placeOf(event)];
      const before = [...pointers.values()];
      if (!pointers.has(event.pointerId)) return onHover(at);
      press.current.isDrag ||= spreadOf([before[0]!, at]) > DRAG_PIXELS;
      if (!press.current.isDrag) return;
      const after = [...pointers.set(event.pointerId, at).values()];
      onHover(null);
      onMove(middleOf(before), middleOf(after), spreadOf(after) / spreadOf(before));
    },
    onPointerUp(event: PointerEvent) {
      if (press.current.pointers.delete(event.pointerId) && !press.current.isDrag) onClick(placeOf(event));
    },
    onPointerCancel: (event: PointerEvent) => void press.current.pointers.delete(event.pointerId),
    onPointerLeave: () => onHover(null),
  };
}
