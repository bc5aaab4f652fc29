import { get, keys } from "idb-keyval";
import { type Actor, createActor, fromPromise, type SnapshotFrom } from "xstate";
import { create } from "zustand";
import { failureOf } from "#machines/failure.ts";
import type { Draft, Saved } from "#machines/road/road-draft.ts";
import { roadMachine } from "#machines/road/road-machine.ts";
import { APP_NAME } from "#src/api/brand.ts";
import { callUnreported } from "#src/api/client.ts";
import { report } from "#src/api/report.ts";
import { batchedStore } from "./batched-store.ts";
import { refreshSoon } from "./server-data.ts";

export type RoadEditor = Actor<typeof roadMachine>;
export type RoadState = SnapshotFrom<typeof roadMachine>["value"];

/** Raise it when a record changes, and go on reading the older ones: they are work that is nowhere else. */
const RECORD_VERSION = 1;
const records = batchedStore(`${APP_NAME}:roads`, "unsaved");
const unkept = new Set<string>();

/** Whether leaving the page now would lose a change. */
export const hasUnkeptRoads = (): boolean => records.isBehind() || unkept.size > 0;

/** By road. An editor outlives its drawer, so that it goes on saving and keeps its undo. */
export const useRoadEditors = create<Record<string, { editor: RoadEditor; state: RoadState }>>(() => ({}));

let prefix = "";
/** Until then a road may have unsaved work that is still being read. */
export let draftsRestored: Promise<unknown> = Promise.resolve();

function signOnIfNeeded(error: unknown): never {
  if (failureOf(error).status === 401) report(failureOf(error));
  throw error;
}

function machineFor(id: string) {
  const params = { id };
  return roadMachine.provide({
    actors: {
      save: fromPromise<Saved, Pick<Draft, "base" | "road">>(async ({ input: { base, road }, signal }) => {
        const body = { baseVersionId: base.versionId, road };
        const { versionId, versionNumber } = await callUnreported("saveRoad", { params, body }, { signal }).catch(
          signOnIfNeeded,
        );
        refreshSoon("file", "layer");
        return { versionId, versionNumber, road };
      }),
      fetchNewest: fromPromise<Saved, undefined>(({ signal }) =>
        callUnreported("getRoad", { params, query: {} }, { signal }).catch(signOnIfNeeded),
      ),
    },
  });
}

/** Each tab has its own record of a road, so that none overwrites another's. */
const TAB = Math.random().toString(36).slice(2);

/** Unsaved work from before this page, with the key of its record. */
type Left = Pick<Draft, "base" | "road"> & { key: string };

/** Does nothing where the road has an editor already. What was `left` is saved in turn. */
export function startRoadEditor(id: string, base: Saved, left: Left[] = []): void {
  if (id in useRoadEditors.getState()) return;
  const [editor, key] = [createActor(machineFor(id), { input: { base } }), `${prefix}${id}/${TAB}`];
  let isKept = false;
  editor.subscribe(({ value: state, context }) => {
    if (useRoadEditors.getState()[id]?.state !== state) useRoadEditors.setState({ [id]: { editor, state } });
    const next = state === "saved" && left.shift();
    if (next) editor.send({ type: "resume", ...next });
    const unsaved = next || (state === "saved" ? undefined : context);
    if (!unsaved && !isKept) return;
    isKept = unsaved !== undefined;
    const storing = records.change(key, unsaved && { base: unsaved.base, road: unsaved.road });
    storing
      .then(() => (next && next.key !== key ? records.change(next.key, undefined) : undefined))
      .then(
        () => unkept.delete(key),
        () => (unsaved ? unkept.add(key) : unkept.delete(key)),
      );
  });
  editor.start();
}

export function saveRoadsNow(): void {
  for (const { editor } of Object.values(useRoadEditors.getState())) editor.send({ type: "saveNow" });
}

/** Takes up this user's unsaved roads, and puts down anyone else's. */
export function setRoadEditor(userId: string | null): void {
  for (const { editor } of Object.values(useRoadEditors.getState())) editor.stop();
  useRoadEditors.setState({}, true);
  const own = (prefix = `${RECORD_VERSION}/${userId}/`);
  async function restore(): Promise<void> {
    const byRoad = new Map<string, Left[]>();
    for (const key of (await keys<string>(records.store)).filter((each) => each.startsWith(own))) {
      const [id, draft] = [key.split("/")[2]!, await get<Pick<Draft, "base" | "road">>(key, records.store)];
      if (draft) byRoad.set(id, [...(byRoad.get(id) ?? []), { ...draft, key }]);
    }
    for (const [id, left] of prefix === own ? byRoad : []) startRoadEditor(id, left[0]!.base, left);
  }
  if (userId)
    draftsRestored = restore().catch((error: unknown) => console.warn("Could not read the unsaved roads.", error));
}
