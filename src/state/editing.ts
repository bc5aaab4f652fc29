import type { EndpointInput } from "#core/contract/endpoints.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer, SetupRequest } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { changesOf, latestOf } from "#core/survey/editing/apply-changes.ts";
import { checkEditSize } from "#core/survey/editing/checks.ts";
import { storedChanges } from "#core/survey/editing/stored-form.ts";
import type { Change, Step } from "#core/survey/layer.ts";
import { isUnderWay } from "#machines/outbox/waiting-edit.ts";
import { call, type CallOptions } from "#src/api/client.ts";
import { markOf, useOutbox } from "./editing-actor.ts";
import { newClientId } from "./editing-ids.ts";
import { adoptLayer, savedLayer } from "./editing-layers.ts";
import { enqueue, showFailure, storedIn } from "./editing-queue.ts";
import { checkNoneWaiting, partsOf, remember } from "./editing-undo.ts";
import { editsSaved } from "./edits-saved.ts";
import { load, peekLoaded } from "./layer-contents.ts";
import type { ShownVersion } from "./layer-data.ts";
import { queryClient, refreshSoon } from "./server-data.ts";

export { newFeatureIds } from "./editing-ids.ts";
export { redo, undo } from "./editing-undo.ts";

/**
 * Changes features as they are shown in `seen`, as one step to undo. Where the layer's table is loaded, the edit is in
 * the outbox before this returns. False when it is refused, and the user has been told why.
 */
export async function applyEdit(seen: Layer, changes: Change[]): Promise<boolean> {
  const version: ShownVersion = seen.version;
  try {
    if (seen.kind !== "features")
      throw new Refusal(seen.kind === "road" ? "layerIsRoad" : "layerIsSurface", { name: seen.name });
    checkEditSize(changes.length, LIMITS.changesPerEdit);
    const loaded = peekLoaded(version) ?? (await load(version));
    const latest = latestOf(changes);
    const before = storedIn(loaded, version.pending?.changes ?? [], [...latest.keys()]);
    const revisions = storedChanges(changesOf(latest), before, loaded.content).map((change) => ({
      ...change,
      before: before.get(change.id) ?? null,
    }));

    // The caller's layer may be a version behind. One that was replaced is the outbox's to report.
    const saved = savedLayer(seen.id);
    const now = saved?.version.baseId === version.baseId ? peekLoaded(saved.version) : undefined;
    const batch = enqueue(now ? saved! : seen, now ?? loaded, { revisions, start: markOf(version) }, false);
    if (batch) remember(seen, { kind: "edit", layerId: seen.id, baseId: version.baseId, ...batch });
    return true;
  } catch (error) {
    showFailure(error);
    return false;
  }
}

/** It is in `useLayers` when this resolves. */
export async function createLayer(body: EndpointInput<"createLayer">["body"], options?: CallOptions): Promise<Layer> {
  const layer = await call("createLayer", { body: { clientId: newClientId(), ...body } }, options);
  const list = { queryKey: ["listLayers", { query: { projectId: layer.projectId } }] };
  await queryClient.cancelQueries(list);
  queryClient.setQueriesData<Layer[]>(list, (layers) =>
    layers?.some(({ id }) => id === layer.id) ? layers : layers?.concat(layer),
  );
  refreshSoon("layer");
  return layer;
}

/** A part that is left out is kept. It needs the connection, and can be undone. */
export async function applySetup(layer: Layer, setup: SetupRequest, options?: CallOptions): Promise<Layer> {
  const { id, version } = layer;
  const changed = await call("setUpLayer", { params: { id }, body: { setup, baseVersionId: version.id } }, options);
  const [from, to] = [partsOf(version.setup, setup), partsOf(changed.version.setup, setup)];
  if (changed.version.id !== version.id) remember(layer, { kind: "setup", layerId: id, from, to });
  await adoptLayer(changed).catch(() => refreshSoon("layer"));
  return changed;
}

/** Replaces the steps that `seen` has. It needs the connection, and can be undone. */
export async function applySteps(seen: Layer, steps: Step[]): Promise<void> {
  await editsSaved(seen.id);
  const before = (savedLayer(seen.id) ?? seen).version;
  const body = { steps, baseVersionId: seen.version.id };
  try {
    const changed = await call("setSteps", { params: { id: seen.id }, body }, { quiet: true });
    // Undoing restores the version before, which must not take a colleague's edit with it.
    if (changed.version.number === before.number + 1)
      remember(seen, { kind: "restore", layerId: seen.id, from: markOf(before), to: markOf(changed.version) });
    await adoptLayer(changed).catch(() => {});
  } finally {
    refreshSoon("layer");
  }
}

/** Lets a version that a job has just made of `before` be undone like any edit. */
export function rememberVersion(before: Layer): void {
  const to = markOf(savedLayer(before.id)!.version);
  remember(before, { kind: "restore", layerId: before.id, from: markOf(before.version), to });
}

/** False when it is refused, and the user has been told why. */
export async function restoreVersion(layer: Layer, versionId: string): Promise<boolean> {
  try {
    checkNoneWaiting(layer);
    // Work that came in after the user last saw the layer is not swept away unseen.
    const query = { unlessOthersAfter: layer.version.number };
    const restored = await call("restoreLayerVersion", { params: { id: versionId }, query }, { quiet: true });
    remember(layer, { kind: "restore", layerId: layer.id, from: markOf(layer.version), to: markOf(restored.version) });
    await adoptLayer(restored);
    return true;
  } catch (error) {
    showFailure(error);
    return false;
  } finally {
    refreshSoon("layer");
  }
}

/** How many edits are on show in these layers that the server does not have yet. */
export function useWaitingEdits(layerIds: string[]): number {
  return useOutbox().filter((edit) => isUnderWay(edit) && layerIds.includes(edit.layer.id)).length;
}
