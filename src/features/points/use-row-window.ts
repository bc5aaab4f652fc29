import { useLayoutEffect, useRef, useState } from "react";
import { scrollRange } from "./scroll-range.ts";

/** Which rows a scrolling element has room for, below a header that stays. */
export function useRowWindow(rowCount: number, rowHeight: number, headerHeight: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [outerHeight, setOuterHeight] = useState(0);
  const [scrollTop, setScrollTop] = useState(0);

  useLayoutEffect(() => {
    const element = scroller.current!;
    const observer = new ResizeObserver(() => setOuterHeight(element.clientHeight));
    const follow = () => setScrollTop(element.scrollTop);
    setOuterHeight(element.clientHeight);
    observer.observe(element);
    element.addEventListener("scroll", follow, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", follow);
    };
  }, []);

  const viewHeight = Math.max(0, outerHeight - headerHeight);
  const range = scrollRange(rowCount, rowHeight, viewHeight);
  return {
    scroller,
    outerHeight,
    scrollHeight: range.height + headerHeight,
    rowsPerPage: Math.max(1, Math.floor(viewHeight / rowHeight)),
    ...range.windowAt(scrollTop),
    reveal: (position: number) =>
      scroller.current!.scrollTo({ top: range.reveal(position, scroller.current!.scrollTop) }),
  };
}
