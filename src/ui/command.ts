import type { Action } from "./ActionMenu.tsx";

export interface Command extends Action {
  /** A `KeyboardEvent.code`, which names a key's position and so holds in any layout. `Mod+` and `Shift+` may go before it. */
  shortcut?: string;
  /** Given for a command that switches something on and off. */
  pressed?: boolean;
}

export function isPressed(
  { shortcut }: Pick<Command, "shortcut">,
  { code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent,
): boolean {
  return !altKey && shortcut === `${ctrlKey || metaKey ? "Mod+" : ""}${shiftKey ? "Shift+" : ""}${code}`;
}

const KEY_CAPS: Record<string, string> = {
  Equal: "+",
  Minus: "−",
  Escape: "Esc",
  Mod: /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl",
};

/** As the keys are marked. */
export function keysOf({ shortcut }: Command): string | undefined {
  return shortcut
    ?.split("+")
    .map((key) => KEY_CAPS[key] ?? key.replace(/^(Key|Digit)/, ""))
    .join(" ");
}
