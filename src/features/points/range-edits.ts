import { planPaste, readBlock } from "#core/survey/table/paste.ts";
import { MOST_CHANGED, planSet } from "#core/survey/table/plan.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { clearSelection } from "#src/state/selection.ts";
import { applyEdit } from "#src/state/editing.ts";
import { applyOrTell, settingOf, undoAction } from "#src/ui/cells/apply-plan.ts";
import { copied } from "#src/ui/cells/table-columns.ts";
import { copyRows } from "#src/ui/copy-rows.ts";
import { showToast } from "#src/ui/toast.ts";
import type { Cursor, View } from "./use-cursor.ts";

const refuse = (title: string) => showToast({ type: "error", title, lasting: true });

export function copyRange({ rows, columns }: View, { isSelected, span }: Cursor): void {
  copyRows(columns.slice(...span).map(copied), rows.filter(isSelected));
}

export function clearRange({ layer, table, rows, columns }: View, { isSelected, span }: Cursor): void {
  const fields = columns.slice(...span).filter(({ editable }) => editable);
  if (fields.length === 0) return showToast({ type: "info", title: i18n.t("table.computed") });
  applyOrTell(layer, table, planSet(table, rows.filter(isSelected), fields, "", settingOf(layer)));
}

/** From the range's first cell on, or with nothing selected as new points. */
export function pasteIntoRange({ layer, table, rows, columns }: View, cursor: Cursor, text: string): void {
  const block = readBlock(text);
  if (block.length > MOST_CHANGED + 1) return refuse(i18n.t("table.tooMany", { limit: MOST_CHANGED }));
  const selected = rows.filter(cursor.isSelected);
  const isOneValue = block.length === 1 && block[0]!.length === 1;
  if (cursor.whole && isOneValue) return refuse(i18n.t("table.paste.pickCell"));
  // Rows that were picked here and there take the block if it fits them.
  const fits = block.length === 1 || block.length === selected.length || selected.length === 0;
  const from =
    cursor.whole && block[0]!.length < columns.length ? columns.findIndex(({ editable }) => editable) : cursor.span[0];
  const target = {
    rows: fits ? selected : rows.subarray(rows.indexOf(selected[0]!)),
    columns: columns.slice(from),
    selected: [selected.length, cursor.span[1] - cursor.span[0]] as [number, number],
  };
  const { space, spelling } = settingOf(layer);
  const plan = planPaste(table, block, target, space, spelling.decimalComma);
  if (typeof plan === "string") refuse(i18n.t(`table.paste.${plan}`));
  else applyOrTell(layer, table, plan);
}

export async function deleteRows({ layer, table }: View, rows: Uint32Array): Promise<void> {
  if (rows.length > MOST_CHANGED) return refuse(i18n.t("table.tooMany", { limit: MOST_CHANGED }));
  if (
    !(await applyEdit(
      layer,
      Array.from(rows, (row) => ({ id: table.ids[row]!, feature: null })),
    ))
  )
    return;
  clearSelection();
  showToast({ type: "info", title: i18n.t("table.deleted", { count: rows.length }), action: undoAction(layer) });
}
