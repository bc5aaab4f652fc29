import type { KeyboardEvent } from "react";

const STEPS: Record<"across" | "down", Record<string, number>> = {
  across: { ArrowLeft: -1, ArrowRight: 1 },
  down: { ArrowUp: -1, ArrowDown: 1 },
};

/** Moves the focus among `items` by an arrow key, Home or End, and says where to. It stops at the ends. */
export function moveAmong(event: KeyboardEvent, items: Iterable<HTMLElement>, way: keyof typeof STEPS): number | null {
  const all = [...items];
  const from = all.indexOf(event.target as HTMLElement);
  if (from < 0 || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return null;
  const sense = way === "across" && event.currentTarget.matches(":dir(rtl)") ? -1 : 1;
  const to = { Home: 0, End: all.length - 1 }[event.key] ?? from + sense * (STEPS[way][event.key] ?? NaN);
  if (!all[to]) return null;
  event.preventDefault();
  all[to].focus();
  return to;
}

/** For the button that opens a row. The arrows run on through all the lists of its panel or dialog. */
export const ROW_OPENER = {
  "data-opens-row": "",
  onKeyDown(event: KeyboardEvent) {
    const scope = event.currentTarget.closest("[data-panel], [role=dialog], main");
    moveAmong(event, scope?.querySelectorAll<HTMLElement>("[data-opens-row]") ?? [], "down");
  },
};
