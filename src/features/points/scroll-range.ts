/** Browsers cap an element's height, at about 16 million pixels on a doubled display and less when zoomed. */
const TALLEST_PIXELS = 6_000_000;

/** Maps a scroll bar onto rows of any number: past the cap, one pixel of scrolling moves the rows by several. */
export function scrollRange(rowCount: number, rowHeight: number, viewHeight: number) {
  const contentHeight = rowCount * rowHeight;
  const height = Math.min(contentHeight, TALLEST_PIXELS);
  const mostOffset = Math.max(0, contentHeight - viewHeight);
  const mostScroll = Math.max(0, height - viewHeight);
  const gearing = mostScroll > 0 ? mostOffset / mostScroll : 1;
  // Scroll positions are rounded, and the last pixel of scrolling must still show the last row whole.
  const offsetAt = (scrollTop: number) =>
    scrollTop >= mostScroll - 1 ? mostOffset : Math.max(0, Math.round(scrollTop * gearing));

  return {
    height,
    /** The rows on show, and how far the first is hidden above the view. */
    windowAt(scrollTop: number) {
      const offset = offsetAt(scrollTop);
      return {
        first: Math.floor(offset / rowHeight),
        end: Math.min(rowCount, Math.ceil((offset + viewHeight) / rowHeight)),
        shift: offset % rowHeight,
      };
    },
    /** The nearest scroll position that shows a row whole. */
    reveal(position: number, scrollTop: number): number {
      const top = position * rowHeight;
      const offset = offsetAt(scrollTop);
      if (top < offset) return Math.floor(top / gearing);
      return top + rowHeight > offset + viewHeight ? Math.ceil((top + rowHeight - viewHeight) / gearing) : scrollTop;
    },
  };
}
