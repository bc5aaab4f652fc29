import { waitFor } from "xstate";
import { isUnderWay } from "#machines/outbox/waiting-edit.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { outboxActor } from "./editing-actor.ts";

const PATIENCE_MS = 30_000;

/** Resolves once the server has this layer's edits. */
export async function editsSaved(layerId: string): Promise<void> {
  await waitFor(
    outboxActor,
    ({ context }) => !context.edits.some((edit) => edit.layer.id === layerId && isUnderWay(edit)),
    {
      timeout: PATIENCE_MS,
    },
  ).catch(() => {
    throw new Error(i18n.t("columns.editsWaiting"));
  });
}
