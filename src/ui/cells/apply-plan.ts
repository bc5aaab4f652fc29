import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { doubtOfPlan } from "#core/survey/table/doubts.ts";
import { type Fault, MOST_CHANGED, type Plan, thrownFar } from "#core/survey/table/plan.ts";
import type { Setting } from "#core/survey/table/write-cell.ts";
import { quoted } from "#core/survey/editing/checks.ts";
import { textAt } from "#core/survey/text-column.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { applyEdit, newFeatureIds, undo } from "#src/state/editing.ts";
import { useDeeds } from "#src/state/editing-undo.ts";
import { openDialog } from "#src/state/panels.ts";
import { sitesAround } from "#src/state/sites.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { farText } from "#src/ui/far-text.ts";
import { showToast } from "#src/ui/toast.ts";

const CHOICES_NAMED = 8;

export const usesDecimalComma = (): boolean => (0.5).toLocaleString(i18n.language).includes(",");

export const settingOf = ({ version }: Layer): Setting => ({
  space: rulerOfLayer(version),
  spelling: { decimalComma: usesDecimalComma() },
});

export function problemText({ problem, typed, field: { choices = [] } }: Omit<Fault, "row">): string {
  const named = choices.slice(0, CHOICES_NAMED).join(", ") + (choices.length > CHOICES_NAMED ? ", …" : "");
  return i18n.t(`table.problem.${problem}`, { value: quoted(typed.trim()), choices: named || "—" });
}

/** Why a plan for many cells cannot be applied, naming the first bad one; null if it can. */
export function refusalOf(table: FeatureTable, { fault, faultCount, tooMany }: Plan): string | null {
  if (tooMany) return i18n.t("table.tooMany", { limit: MOST_CHANGED });
  if (!fault) return null;
  const row = fault.row < table.count ? quoted(textAt(table.names, fault.row)) || `#${table.ids[fault.row]}` : null;
  return i18n.t("table.refused", {
    count: faultCount,
    row: row ?? i18n.t("table.newRow", { number: fault.row - table.count + 1 }),
    column: fault.field.title,
    reason: problemText(fault),
  });
}

/** For the toast of the edit just made. It undoes that one, although others may have followed by then. */
export function undoAction({ projectId }: Layer) {
  const deed = useDeeds.getState()[projectId]?.undo.at(-1);
  function onClick() {
    const stacks = useDeeds.getState()[projectId];
    if (!deed || !stacks?.undo.includes(deed)) return;
    useDeeds.setState({ [projectId]: { ...stacks, undo: [...stacks.undo.filter((each) => each !== deed), deed] } });
    void undo();
  }
  return { label: i18n.t("common.undo"), onClick };
}

/**
 * One undo step. `tell` says how many rows it changed, for an edit that may reach beyond the screen. False when it is
 * refused, or waits for the user to confirm a position.
 */
export async function applyPlan(layer: Layer, table: FeatureTable, plan: Plan, tell = false): Promise<boolean> {
  const space = rulerOfLayer(layer.version);
  const doubt = doubtOfPlan(table, plan, space, sitesAround(layer, table));
  if (!doubt) return savePlan(layer, table, plan, tell, thrownFar(table, plan, space));
  const { count, name, distance, swapped } = doubt;
  const facts = {
    points: count,
    name: quoted(name) || i18n.t("table.shapes.point"),
    ...farText(i18n.t, space, distance),
  };
  const saving = (chosen: Plan) => () => void savePlan(layer, table, chosen, tell, null);
  const text = count === 1 ? i18n.t("table.far.one", facts) : i18n.t("table.far.many", facts);
  openDialog({ kind: "far", text, keep: saving(plan), swap: swapped ? saving(swapped) : undefined });
  return false;
}

async function savePlan(
  layer: Layer,
  table: FeatureTable,
  plan: Plan,
  tell: boolean,
  far: ReturnType<typeof thrownFar>,
): Promise<boolean> {
  const count = plan.changed.length + plan.added.length;
  if (count === 0) {
    if (tell) showToast({ type: "info", title: i18n.t("table.nothingChanged") });
    return true;
  }
  const ids = plan.added.length > 0 ? newFeatureIds(layer, plan.added.length) : [];
  const features = [
    ...plan.changed.map(({ feature }) => feature),
    ...plan.added.map((each, i) => ({ ...each, id: ids[i]! })),
  ];
  const space = rulerOfLayer(layer.version);
  if (
    !(await applyEdit(
      layer,
      features.map((feature) => ({ id: feature.id, feature })),
    ))
  )
    return false;

  if (far) {
    const unit = i18n.t(`units.symbol.${space.system?.unit ?? (space.geographic ? "metre" : "unknown")}`);
    const facts = {
      points: far.count,
      name: quoted(far.name) || i18n.t("table.shapes.point"),
      distance: Math.round(far.distance),
      unit,
    };
    const title = far.count === 1 ? i18n.t("table.farOne", facts) : i18n.t("table.farMany", facts);
    showToast({ type: "warning", title, lasting: true, action: undoAction(layer) });
  } else if (tell) {
    const told = [
      plan.changed.length > 0 && i18n.t("table.changed", { count: plan.changed.length }),
      plan.added.length > 0 && i18n.t("table.added", { count: plan.added.length }),
    ];
    showToast({ type: "info", title: told.filter(Boolean).join(" · "), action: undoAction(layer) });
  }
  return true;
}

/** For an edit with no form of its own to show a refusal in. */
export function applyOrTell(layer: Layer, table: FeatureTable, plan: Plan): void {
  const refusal = refusalOf(table, plan);
  if (refusal) showToast({ type: "error", title: refusal, lasting: true });
  else void applyPlan(layer, table, plan, plan.changed.length > 1 || plan.added.length > 0);
}
