import { hashKey } from "@tanstack/react-query";
import { create } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { inverseOf } from "#core/survey/editing/merge.ts";
import type { LayerSetup } from "#core/survey/layer.ts";
import { failureOf, isUnreachable } from "#machines/failure.ts";
import type { VersionMark } from "#machines/outbox/waiting-edit.ts";
import { ApiError } from "#src/api/api-error.ts";
import { call } from "#src/api/client.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { showToast } from "#src/ui/toast.ts";
import { placeOf } from "./address.ts";
import { markOf, waitingEdits } from "./editing-actor.ts";
import { adoptLayer, editsOn, savedLayer } from "./editing-layers.ts";
import { type Batch, enqueue, showFailure } from "./editing-queue.ts";
import { load } from "./layer-contents.ts";

type Parts = Partial<Pick<LayerSetup, "columns" | "codeSet">>;

/** Something that the user did, with all that it takes to reverse it. */
export type Deed = { layerId: string } & (
  | ({ kind: "edit"; baseId: string } & Batch)
  | { kind: "setup"; from: Parts; to: Parts }
  | { kind: "restore"; from: VersionMark; to: VersionMark }
);

type Direction = "undo" | "redo";
type Stacks = Record<Direction, Deed[]>;

const DEEDS_KEPT = 200;
export const NO_DEEDS: Stacks = { undo: [], redo: [] };

/** By project, the latest last. They last as long as the page. */
export const useDeeds = create<Record<string, Stacks>>(() => ({}));

const stacksOf = (projectId: string) => useDeeds.getState()[projectId] ?? NO_DEEDS;

export function remember({ projectId }: Layer, deed: Deed): void {
  useDeeds.setState({ [projectId]: { undo: [...stacksOf(projectId).undo, deed].slice(-DEEDS_KEPT), redo: [] } });
}

export const partsOf = ({ columns, codeSet }: LayerSetup, like: { columns?: unknown; codeSet?: unknown }): Parts => ({
  ...(like.columns !== undefined && { columns }),
  ...(like.codeSet !== undefined && { codeSet }),
});

/** It cannot be done now, and can be later. */
class NotYet extends Error {}

/** A version of the whole layer would overtake the edits that are on their way. */
export function checkNoneWaiting({ version }: Layer): void {
  if (editsOn(version, waitingEdits()).length > 0) throw new NotYet(i18n.t("editing.waitFirst"));
}

/** Returns the deed that it thereby does, which can be reversed in turn; null if there was nothing left to reverse. */
async function reverse(deed: Deed, layer: Layer): Promise<Deed | null> {
  const { version } = layer;
  if (deed.kind === "edit") {
    if (version.baseId !== deed.baseId) throw new Error(i18n.t("editing.undoReplaced"));
    const batch = enqueue(layer, await load(version), { ...deed, revisions: inverseOf(deed.revisions) }, true);
    return batch && { ...deed, ...batch };
  }
  if (deed.kind === "setup") {
    if (hashKey([partsOf(version.setup, deed.to)]) !== hashKey([deed.to])) throw new Error(i18n.t("errors.CS00402003"));
    const body = { setup: deed.from, baseVersionId: version.id };
    await adoptLayer(await call("setUpLayer", { params: { id: layer.id }, body }, { quiet: true }));
    return { ...deed, from: deed.to, to: deed.from };
  }
  checkNoneWaiting(layer);
  const restored = await call(
    "restoreLayerVersion",
    { params: { id: deed.from.id }, query: { unlessOthersAfter: deed.to.number } },
    { quiet: true },
  );
  await adoptLayer(restored);
  return { ...deed, from: markOf(version), to: markOf(restored.version) };
}

async function step(projectId: string, direction: Direction): Promise<void> {
  const deed = stacksOf(projectId)[direction].at(-1);
  if (!deed) return;
  let done: Deed | null = null;
  try {
    const layer = savedLayer(deed.layerId);
    if (!layer) throw new Error(i18n.t("editing.undoGone"));
    done = await reverse(deed, layer);
    const text =
      direction === "undo"
        ? i18n.t("editing.undone", { name: layer.name })
        : i18n.t("editing.redone", { name: layer.name });
    showToast({ type: "info", title: done ? text : i18n.t("editing.undoNothing") });
  } catch (error) {
    showFailure(error);
    // Only what can never be reversed leaves the list, so that it does not bar the way to what lies beneath.
    if (error instanceof NotYet || (error instanceof ApiError && isUnreachable(failureOf(error)))) return;
  }
  const [stacks, other] = [stacksOf(projectId), direction === "undo" ? "redo" : "undo"] as const;
  const moved = {
    [direction]: stacks[direction].filter((each) => each !== deed),
    [other]: stacks[other].concat(done ?? []),
  };
  useDeeds.setState({ [projectId]: { ...stacks, ...moved } });
}

let turn = Promise.resolve();

/** One at a time, however quickly the key is pressed. */
function stepInTurn(direction: Direction): Promise<void> {
  const projectId = placeOf("project");
  return (turn = turn.then(() => (projectId ? step(projectId, direction) : undefined)));
}

export const undo = (): Promise<void> => stepInTurn("undo");
export const redo = (): Promise<void> => stepInTurn("redo");
