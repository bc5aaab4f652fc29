import { useEffect, useEffectEvent } from "react";
import { usePanels } from "#src/state/panels.ts";
import { type Command, isPressed } from "#src/ui/command.ts";
import { showToast } from "#src/ui/toast.ts";

/** An idle field holds a table's focus, and stops the keys that it wants. */
const TAKES_KEYS = "input, textarea:not([data-idle]), select, [contenteditable], [role=menu], [role=dialog]";

export function useShortcuts(commands: Record<string, Command>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.isComposing || event.defaultPrevented || usePanels.getState().dialog) return;
    const command = Object.values(commands).find((each) => isPressed(each, event));
    const typing = event.target instanceof Element && event.target.closest(TAKES_KEYS);
    if (!command || (typing && command !== commands.search)) return;
    event.preventDefault();
    if (command.disabledReason) showToast({ type: "info", title: command.disabledReason });
    else command.run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
