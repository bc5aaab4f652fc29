import type { ClipboardEvent, KeyboardEvent } from "react";
import { useView } from "#src/features/roads/view.ts";
import type { CellAddress, Table } from "./use-table.ts";

function addressOf({ target }: { target: EventTarget }): CellAddress | null {
  const [row, field] = (target as HTMLElement).dataset?.cell?.split(" ") ?? [];
  return field ? { row: Number(row), field } : null;
}

/** Enter and the arrows move up and down a column. */
export function moveByKey({ name: table, template }: Table, event: KeyboardEvent): void {
  const at = addressOf(event);
  const arrows: Record<string, number> = event.target instanceof HTMLInputElement ? { ArrowDown: 1, ArrowUp: -1 } : {};
  const step = event.key === "Enter" ? (event.shiftKey ? -1 : 1) : arrows[event.key];
  if (event.key === "Escape") (event.target as HTMLElement).blur();
  if (!at || !step || event.nativeEvent.isComposing) return;
  event.preventDefault();
  useView.setState({ wanted: { table, template, row: Math.max(at.row + step, 0), field: at.field } });
}

/** A single value is left to its cell. */
export function pasteBlock(table: Table, event: ClipboardEvent): void {
  const [at, text] = [addressOf(event), event.clipboardData.getData("text/plain")];
  if (!at || table.readOnly || !/[\t\n\r]/.test(text.trim())) return;
  event.preventDefault();
  table.paste(at, text);
}
