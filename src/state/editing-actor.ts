import { useSelector } from "@xstate/react";
import { createActor, fromPromise } from "xstate";
import { ERRORS } from "#core/contract/errors.ts";
import { storedFeatures } from "#core/survey/editing/apply-changes.ts";
import { failureOf, isUnreachable } from "#machines/failure.ts";
import { outboxMachine } from "#machines/outbox/outbox-machine.ts";
import type { Current, VersionMark, WaitingEdit } from "#machines/outbox/waiting-edit.ts";
import { ApiError } from "#src/api/api-error.ts";
import { callUnreported } from "#src/api/client.ts";
import { report } from "#src/api/report.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { showToast } from "#src/ui/toast.ts";
import { moveFeatureIds, newFeatureIds } from "./editing-ids.ts";
import { adoptLayer } from "./editing-layers.ts";
import { type EditStore, openEditStore } from "./editing-store.ts";
import { load } from "./layer-contents.ts";
import { openDialog } from "./panels.ts";
import { refreshSoon, useConnection } from "./server-data.ts";

export const markOf = ({ id, number }: VersionMark): VersionMark => ({ id, number });

/** A 401 leads to sign-on. A 403 or a 404 stays on the page, with the edit, and says what it means for it. */
function explain(error: unknown): never {
  const { code, status } = failureOf(error);
  if (status === 401) report(failureOf(error));
  if (status === 403) throw new ApiError(code, status, i18n.t("editing.refused.role"));
  if (status === 404) throw new ApiError(code, status, i18n.t("editing.refused.gone"));
  throw error;
}

async function send({ id, layer, start, changes }: WaitingEdit, signal: AbortSignal): Promise<VersionMark> {
  const body = { clientId: id, baseVersionId: start.id, changes: changes.map(({ id, feature }) => ({ id, feature })) };
  const saved = await callUnreported("editLayer", { params: { id: layer.id }, body }, { signal });
  // Until the new version can be shown, the edit stays on show in its place. Sending it again does no harm.
  await adoptLayer(saved).catch((error: unknown) => {
    if (isUnreachable(failureOf(error))) throw error;
  });
  return markOf(saved.version);
}

async function compare({ layer: { id, baseId }, changes }: WaitingEdit, signal: AbortSignal): Promise<Current> {
  const featureIds = changes.map((change) => change.id);
  const { layer, ...last } = await callUnreported(
    "getLastChanges",
    { params: { id }, body: { featureIds } },
    { signal },
  );
  const { code, status } = ERRORS.editClash;
  if (layer.version.baseId !== baseId) throw new ApiError(code, status, i18n.t("editing.refused.replaced"));

  const { base, content } = await load(layer.version);
  await adoptLayer(layer);
  const features = storedFeatures(base, content.latest, featureIds);
  const taken = changes.filter((change) => !change.before && features.has(change.id));
  if (taken.length > 0) moveFeatureIds(layer);
  return {
    version: markOf(layer.version),
    features: [...features.values()],
    authors: last.changes.map(({ featureIds, author, createdAt }) => ({ featureIds, name: author, at: createdAt })),
    freeIds: newFeatureIds(layer, taken.length),
  };
}

let store: EditStore | null = null;

export const outboxActor = createActor(
  outboxMachine.provide({
    actors: {
      send: fromPromise(({ input, signal }) => send(input, signal).catch(explain)),
      compare: fromPromise(({ input, signal }) => compare(input, signal).catch(explain)),
    },
    actions: {
      keep: (_, edit) => store?.write(edit.id, edit),
      forget: (_, { id }) => store?.write(id, null),
      askUser(_, { layer: { name }, refusal }) {
        const title = refusal ? i18n.t("editing.wasRefused", { name }) : i18n.t("editing.hasClash", { name });
        showToast({
          type: "error",
          title,
          action: { label: i18n.t("editing.review"), onClick: () => openDialog({ kind: "outbox" }) },
        });
      },
    },
  }),
);

useConnection.subscribe(({ connected }, was) => {
  if (connected && !was.connected) outboxActor.send({ type: "online" });
});

export const waitingEdits = (): WaitingEdit[] => outboxActor.getSnapshot().context.edits;
export const useOutbox = (): WaitingEdit[] => useSelector(outboxActor, ({ context }) => context.edits);

/** Takes up this user's waiting edits, and puts down anyone else's. */
export function setEditor(userId: string | null): void {
  outboxActor.send({ type: "signedOut" });
  store?.close();
  store = null;
  if (!userId) return;
  store = openEditStore(userId, {
    onRestored: (edits) => outboxActor.send({ type: "restore", edits }),
    onElsewhere(id, edit) {
      outboxActor.send({ type: "elsewhere", id, edit });
      if (!edit) refreshSoon("layer");
    },
    onUnkept: () => showToast({ type: "error", title: i18n.t("editing.unkept") }),
  });
}
