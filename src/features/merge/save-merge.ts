import type { Language } from "#core/contract/languages.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { mergeOutcome } from "#core/survey/merge/merge.ts";
import { call } from "#src/api/client.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { go } from "#src/state/address.ts";
import { markOf } from "#src/state/editing-actor.ts";
import { newClientId, newFeatureIds } from "#src/state/editing-ids.ts";
import { adoptLayer } from "#src/state/editing-layers.ts";
import { remember } from "#src/state/editing-undo.ts";
import { closeDialog } from "#src/state/panels.ts";
import { attempt, refreshSoon } from "#src/state/server-data.ts";
import { undoAction } from "#src/ui/cells/apply-plan.ts";
import { showToast } from "#src/ui/toast.ts";
import type { Draft } from "./use-draft.ts";

/** Null where the merge would change nothing. */
async function send(target: Layer, draft: Draft): Promise<Layer | null> {
  const newId = () => newFeatureIds(target, 1)[0]!;
  const outcome = mergeOutcome(draft.merging, draft.plan, { ...draft, newId, language: i18n.language as Language });
  const [given, limit] = [outcome.changes.length, LIMITS.changesPerEdit];
  if (given === 0) return null;
  if (given > limit) throw new Refusal("mergeTooLarge", { given, limit });
  if (outcome.steps.some(({ ranges = [] }) => ranges.length > LIMITS.stepRanges))
    throw new Refusal("mergeTooScattered");
  const body = { ...outcome, clientId: newClientId(), baseVersionId: target.version.id };
  return call("mergeIntoLayer", { params: { id: target.id }, body }, { quiet: true });
}

/** `spent` goes to the trash, but only once the target has what it held. */
export async function saveMerge(target: Layer, draft: Draft, spent: Layer | null): Promise<void> {
  const merged = await send(target, draft).finally(() => refreshSoon("layer"));
  closeDialog();
  go({ layer: target.id });
  if (merged) {
    remember(target, { kind: "restore", layerId: target.id, from: markOf(target.version), to: markOf(merged.version) });
    await adoptLayer(merged).catch(() => {});
  }
  const undo = undoAction(target);
  // Its failure is shown, and leaves the merge as it is.
  if (spent) await call("deleteLayer", { params: { id: spent.id } }).catch(() => {});
  refreshSoon("layer");

  function onClick() {
    if (merged) undo.onClick();
    if (spent) attempt(call("restoreLayer", { params: { id: spent.id } }), () => refreshSoon("layer"));
  }
  showToast({
    type: merged ? "success" : "info",
    title: i18n.t(merged ? "merge.done" : "merge.doneNothing", { name: target.name }),
    action: merged || spent ? { ...undo, onClick } : undefined,
  });
}
