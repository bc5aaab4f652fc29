import type { Layer, LayerStyle } from "#core/contract/schemas/layers.ts";
import type { AskedColumn } from "#core/survey/editing/setup.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { LayerColumn } from "#core/survey/layer.ts";
import { attributeKey, attributeOf, type ColumnKey } from "#core/survey/query.ts";
import { planRetype } from "#core/survey/table/retype.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { applySetup } from "#src/state/editing.ts";
import { editsSaved } from "#src/state/edits-saved.ts";
import { changeTableQuery, tableQueryOf, withColumnKeys } from "#src/state/table-query.ts";
import { applyPlan, refusalOf, settingOf } from "#src/ui/cells/apply-plan.ts";

interface Subject {
  /** As it was when the form opened, so that columns which a colleague has changed since are not overwritten. */
  opened: Layer;
  layer: Layer;
  table: FeatureTable;
}

/**
 * Cells that a new type spells otherwise are rewritten first, as a step of their own. Resolves with what must change in
 * the style, or rejects with a message.
 */
export async function saveColumns(
  { opened, layer, table }: Subject,
  present: LayerColumn[],
  asked: AskedColumn[],
): Promise<Partial<LayerStyle>> {
  const becoming = ({ key }: LayerColumn) => asked.find((column) => column.key === key);
  const retyped = present.flatMap((column) => {
    const next = becoming(column);
    return column.type === "text" && next && next.type !== "text" ? { ...next, name: column.name } : [];
  });
  if (retyped.length > 0) {
    const { space, spelling } = settingOf(layer);
    const plan = planRetype(table, retyped, space, spelling.decimalComma);
    const refusal = refusalOf(table, plan);
    if (refusal) throw new Error(refusal);
    if (!(await applyPlan(layer, table, plan))) throw new Error(i18n.t("table.nothingChanged"));
  }
  // The server checks the values that it has.
  await editsSaved(layer.id);

  const query = tableQueryOf(layer.id);
  await applySetup(opened, { columns: asked }, { quiet: true });
  const keyOf = (key: ColumnKey) => {
    const column = present.find(({ name }) => name === attributeOf(key));
    const next = column && becoming(column);
    return !column ? key : next ? attributeKey(next.name) : null;
  };
  // A condition that was typed for one type may mean nothing for another.
  const isRetyped = (key: ColumnKey) =>
    present.some((column) => column.name === attributeOf(key) && becoming(column)?.type !== column.type);
  changeTableQuery(layer.id, () => withColumnKeys(query, (key) => (isRetyped(key) ? null : keyOf(key))));
  return renamedIn(layer.style, (key) => keyOf(key) ?? key);
}

/** The parts of a style that name a renamed column. */
function renamedIn(
  { labels, colouring, timeColumn }: LayerStyle,
  keyOf: (key: ColumnKey) => ColumnKey,
): Partial<LayerStyle> {
  const isRenamed = (key: ColumnKey) => keyOf(key) !== key;
  return {
    ...(labels.some(isRenamed) && { labels: labels.map(keyOf) }),
    ...(colouring &&
      "column" in colouring &&
      isRenamed(colouring.column) && { colouring: { ...colouring, column: keyOf(colouring.column) } }),
    ...(timeColumn && isRenamed(timeColumn) && { timeColumn: keyOf(timeColumn) }),
  };
}
