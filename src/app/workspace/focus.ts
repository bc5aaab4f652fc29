import { useEffect } from "react";

const DOCK = "[data-dock]";

/** Only for this once: a dock that could always take the focus would take it from every click on its background. */
function focusDock(dock: HTMLElement): void {
  dock.tabIndex = -1;
  dock.addEventListener("blur", () => dock.removeAttribute("tabindex"), { once: true });
  dock.focus();
}

/** The next Tab then reaches the drawer's first control, and not the rest of the rail. */
export function focusDrawer(): void {
  const dock = document.querySelector<HTMLElement>(DOCK);
  if (dock) focusDock(dock);
}

function focusRail(): void {
  document.querySelector<HTMLElement>("main > * > nav [aria-current=page]")?.focus();
}

/** The last step of Esc. */
export function leaveDock(): void {
  if (document.activeElement?.closest(`${DOCK} :focus-visible, ${DOCK}:focus`)) focusRail();
}

/**
 * A control often removes itself: a row opens in place of its list, a panel closes. The keyboard's focus then stays in
 * that dock, or failing that goes back to where it was in the dock before, or to the rail.
 */
export function useKeptFocus(): void {
  useEffect(() => {
    let held: { control: HTMLElement; dock: HTMLElement } | undefined;
    let before: HTMLElement | undefined;
    const removal = new MutationObserver(() => {
      if (!held || held.control.isConnected) return;
      removal.disconnect();
      if (document.activeElement !== document.body) return;
      if (held.dock.isConnected) focusDock(held.dock);
      else if (before?.isConnected) before.focus();
      else focusRail();
    });
    const release = () => removal.disconnect();
    function onFocus({ target }: FocusEvent) {
      release();
      const control = target as HTMLElement;
      const dock = control.closest<HTMLElement>(DOCK);
      if (!dock || !control.matches(":focus-visible")) return;
      if (held?.dock !== dock) before = held?.control;
      held = { control, dock };
      removal.observe(dock.closest("main")!, { childList: true, subtree: true });
    }
    document.addEventListener("focusin", onFocus);
    document.addEventListener("pointerdown", release, true);
    return () => {
      release();
      document.removeEventListener("focusin", onFocus);
      document.removeEventListener("pointerdown", release, true);
    };
  }, []);
}
