import { useVirtualizer } from "@tanstack/react-virtual";
import { type RefObject, useEffect } from "react";
import { useView } from "#src/features/roads/view.ts";
import { useScreen } from "#src/state/preferences.ts";
import type { Table } from "./use-table.ts";

/** The rows to draw. A cell that the view wants is scrolled to, and takes the focus once it is drawn. */
export function useRowsInView(scroller: RefObject<HTMLElement | null>, { name, template }: Table, count: number) {
  const height = useScreen() === "phone" ? 44 : 28;
  // oxlint-disable-next-line react/incompatible-library -- No compiler memoises this hook.
  const virtual = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    paddingStart: 28,
    scrollPaddingStart: 28,
    overscan: 6,
  });
  const items = virtual.getVirtualItems();

  const wanted = useView((view) => view.wanted);
  const isWanted = wanted?.table === name && wanted.template === template;
  useEffect(() => {
    if (!isWanted) return;
    const row = Math.min(wanted.row, count - 1);
    const cell = scroller.current!.querySelector<HTMLElement>(`[data-cell^="${row} ${wanted.field ?? ""}"]`);
    virtual.scrollToIndex(row);
    if (!cell) return;
    useView.setState({ wanted: null });
    cell.focus();
    if (cell instanceof HTMLInputElement) cell.select();
  }, [isWanted, wanted, count, virtual, items, scroller]);

  return { items, height, totalHeight: virtual.getTotalSize() };
}
