import type { ClipboardEvent, KeyboardEvent } from "react";
import { useView } from "#src/features/roads/view.ts";
import { moveAmong } from "#src/ui/arrow-keys.ts";
import type { CellAddress, Table } from "./use-table.ts";

function addressOf({ target }: { target: EventTarget }): CellAddress | null {
  const [row, field] = (target as HTMLElement).dataset?.cell?.split(" ") ?? [];
  return field ? { row: Number(row), field } : null;
}

/** The caret moves within a text until it meets an end. A value that is wholly selected is not being edited. */
function isAtEnd(cell: EventTarget, key: string): boolean {
  if (!(cell instanceof HTMLInputElement)) return true;
  const [isFirst, isLast] = [cell.selectionStart === 0, cell.selectionEnd === cell.value.length];
  return (isFirst && isLast) || (cell.selectionStart === cell.selectionEnd && (key === "ArrowLeft" ? isFirst : isLast));
}

function moveAlongRow(event: KeyboardEvent): void {
  const cell = event.target as HTMLElement;
  if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || !isAtEnd(cell, event.key)) return;
  // At the row's end too, where the key would change a menu's choice.
  event.preventDefault();
  moveAmong(event, cell.closest("[role=row]")!.querySelectorAll<HTMLElement>("[data-cell]:enabled"), "across");
}

/** Enter and the arrows move among the cells, and Esc leaves them for the grid. */
export function moveByKey({ name: table, template }: Table, event: KeyboardEvent<HTMLElement>): void {
  const at = addressOf(event);
  if (!at || event.nativeEvent.isComposing) return;
  if (event.key === "Escape") return event.currentTarget.focus({ preventScroll: true });
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") return moveAlongRow(event);
  const arrows: Record<string, number> = event.target instanceof HTMLInputElement ? { ArrowDown: 1, ArrowUp: -1 } : {};
  const step = event.key === "Enter" ? (event.shiftKey ? -1 : 1) : arrows[event.key];
  if (!step) return;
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
