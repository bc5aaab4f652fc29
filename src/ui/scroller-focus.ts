const CONTROLS = ":is(a[href], button, input, select, textarea):not(:disabled), iframe, [tabindex='0']";

/** A ref for a box that scrolls. While it overflows with nothing in it to tab to, it takes the focus, and so the arrows. */
export function scrollByKeys(box: HTMLElement | null): (() => void) | undefined {
  if (!box) return undefined;
  const check = () => {
    if (!box.querySelector(CONTROLS) && box.scrollHeight > box.clientHeight) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  };
  const [size, content] = [new ResizeObserver(check), new MutationObserver(check)];
  size.observe(box);
  content.observe(box, { childList: true, subtree: true });
  return () => {
    size.disconnect();
    content.disconnect();
  };
}
