import { createActor, fromPromise } from "xstate";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Edit } from "#core/survey/drawing/edit.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { deleteMachine } from "#machines/tools/delete-machine.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { placeOf } from "#src/state/address.ts";
import { useDeeds } from "#src/state/editing-undo.ts";
import { undo } from "#src/state/editing.ts";
import { clearSelection } from "#src/state/selection.ts";
import { showToast } from "#src/ui/toast.ts";
import { saveEdit } from "./tools.ts";

const lastDeed = () => useDeeds.getState()[placeOf("project") ?? ""]?.undo.at(-1);

function offerUndo(count: number): void {
  const deletion = lastDeed();
  // The button outlives the moment, and must not undo something else.
  const onClick = () =>
    lastDeed() === deletion ? void undo() : showToast({ type: "info", title: i18n.t("draw.undoInOrder") });
  clearSelection();
  showToast({
    type: "success",
    title: i18n.t("draw.deleted", { count }),
    action: { label: i18n.t("common.undo"), onClick },
  });
}

export function deleteRows(layer: Layer, table: FeatureTable, rows: Uint32Array): void {
  const machine = deleteMachine.provide({
    actors: { save: fromPromise<void, Edit>(({ input }) => saveEdit(layer, input)) },
    actions: { offerUndo: (_, { count }) => offerUndo(count) },
  });
  const ids = Array.from(rows, (row) => table.ids[row]!);
  createActor(machine).start().send({ type: "delete", ids });
}
