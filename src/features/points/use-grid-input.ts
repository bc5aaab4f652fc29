import { type ChangeEvent, type ClipboardEvent, type KeyboardEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { ColumnKey } from "#core/survey/query.ts";
import { useLanguage } from "#src/state/language.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useUneditable } from "#src/state/project.ts";
import { isComposing } from "#src/ui/cells/composing.ts";
import { showToast } from "#src/ui/toast.ts";
import { type Place, placeAfter } from "./moves.ts";
import { clearRange, copyRange, deleteRows, pasteIntoRange } from "./range-edits.ts";
import { type Cursor, type View, WHOLE_ROW } from "./use-cursor.ts";
import type { Drafting } from "./use-draft.ts";

const MIRRORED: Record<string, string> = { ArrowLeft: "ArrowRight", ArrowRight: "ArrowLeft" };

/** The keys and the clipboard of a table, as a spreadsheet has them. What it does not use goes on to the workspace. */
export function useGridInput(
  view: View,
  cursor: Cursor,
  drafting: Drafting,
  page: number,
  reveal: (place: Place) => void,
) {
  const { t } = useTranslation();
  const { layer, table, rows, columns } = view;
  const { draft } = drafting;
  const readOnly = useUneditable();
  const mirrored = useLanguage().direction === "rtl";
  const [photo, showPhoto] = useState<{ id: number; key: ColumnKey } | null>(null);
  /** Enter after a run of Tabs goes back to the column where the run began. */
  const tabbedFrom = useRef<number | null>(null);
  const [row, column] = [rows[cursor.at], columns[cursor.column]];
  const onCell = row !== undefined && column !== undefined;
  const takesText = onCell && !readOnly && column.editable && column.type !== "photo";
  const tell = (title: string) => showToast({ type: "info", title });

  /** False where there is nothing to open. */
  function open(typed?: string): boolean {
    if (takesText) drafting.begin(row, column, typed);
    else if (onCell && column.type === "photo" && (!readOnly || column.text(row)))
      showPhoto({ id: table.ids[row]!, key: column.key });
    else return false;
    reveal([cursor.at, cursor.column]);
    return true;
  }

  function move({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const step = key === "Enter" ? (shiftKey ? "ArrowUp" : "ArrowDown") : (mirrored && MIRRORED[key]) || key;
    const from: Place = [cursor.at, (key === "Enter" ? tabbedFrom.current : null) ?? cursor.column];
    const to = placeAfter({ key: step, shiftKey, far: ctrlKey || metaKey }, from, [rows.length, columns.length], page);
    if (!to) return false;
    tabbedFrom.current = key === "Tab" ? (tabbedFrom.current ?? cursor.column) : null;
    cursor.choose(...to, { extend: shiftKey && key !== "Tab" && key !== "Enter" });
    reveal(to);
    return true;
  }

  function whileEditing(event: KeyboardEvent): boolean {
    const { key } = event;
    const upright = key === "ArrowDown" || key === "ArrowUp";
    if (key === "Escape") drafting.cancel();
    else if (upright && drafting.choices.length > 0) drafting.stepChoice(key === "ArrowDown" ? 1 : -1);
    else if (key === "Enter" && event.altKey) document.execCommand("insertText", false, "\n");
    else if (key === "Enter" || key === "Tab" || (draft!.replacing && key.startsWith("Arrow") && !event.shiftKey)) {
      if (drafting.save()) move(event);
    } else return false;
    return true;
  }

  function atRest(event: KeyboardEvent): boolean {
    const { key, code, shiftKey } = event;
    // AltGr comes as Ctrl with Alt, and types a character.
    const command = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (key !== "Enter" && move(event)) return true;
    if (cursor.at < 0) return false;
    if (key === "Enter") {
      if (command || !open()) zoomTo(layer, "selection");
    } else if (key === "F2") {
      if (!open()) tell(readOnly ?? t("table.computed"));
    } else if (key === " " && shiftKey) cursor.choose(cursor.at, WHOLE_ROW, { extend: true });
    else if (command && (code === "KeyC" || code === "KeyX")) {
      copyRange(view, cursor);
      if (code === "KeyX" && !readOnly && !cursor.whole) clearRange(view, cursor);
    } else if (key === "Delete" || key === "Backspace") {
      if (readOnly) tell(readOnly);
      else if (!cursor.whole) clearRange(view, cursor);
      else if (key === "Delete") void deleteRows(view, rows.filter(cursor.isSelected));
    } else if (key.length === 1 && !command && onCell && !readOnly) {
      // The character is the cell's, and no shortcut.
      event.stopPropagation();
      if (takesText) return false;
      if (!open()) tell(t("table.computed"));
    } else return false;
    return true;
  }

  const field = {
    readOnly: !draft && !takesText,
    onKeyDown(event: KeyboardEvent) {
      if (isComposing(event)) event.stopPropagation();
      else if (draft ? whileEditing(event) : atRest(event)) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    onChange({ target: { value }, nativeEvent }: ChangeEvent<HTMLTextAreaElement>) {
      if (draft) drafting.type(value);
      // The browser's own undo would bring back the text of an earlier cell.
      else if (!(nativeEvent as InputEvent).inputType?.startsWith("history")) open(value);
    },
    onPaste(event: ClipboardEvent) {
      if (draft) return;
      event.preventDefault();
      const text = event.clipboardData.getData("text/plain");
      if (readOnly) tell(readOnly);
      else if (text) pasteIntoRange(view, cursor, text);
    },
    // Going to another window, to look something up, does not end an edit.
    onBlur: () => document.hasFocus() && drafting.save(),
  };
  return { field, open, photo, closePhoto: () => showPhoto(null), endRun: () => void (tabbedFrom.current = null) };
}
