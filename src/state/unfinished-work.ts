import type { Unfinished } from "#machines/region/region-machine.ts";
import { currentRegion } from "#src/api/storage.ts";
import { setEditor, waitingEdits } from "./editing-actor.ts";
import { hasUnkeptEdits } from "./editing-store.ts";
import { hasUnkeptRoads, setRoadEditor, useRoadEditors } from "./road-editors.ts";
import { setUploader, uploadsActor } from "./uploads-actor.ts";
import { hasUnkeptUploads } from "./uploads-store.ts";

/** Takes up this user's uploads, edits and roads in this region, and puts down all others. */
export function takeUpWork(userId: string | null): void {
  // Two installations that began from one backup have the same user ids.
  const owner = userId && userId + currentRegion().replace("/", "@");
  setUploader(owner);
  setEditor(owner);
  setRoadEditor(owner);
}

/** Whether leaving the page now would lose any of it. */
export const hasUnkeptWork = (): boolean => hasUnkeptUploads() || hasUnkeptEdits() || hasUnkeptRoads();

export function countUnfinished(): Unfinished {
  const uploads = uploadsActor.getSnapshot().context.rows.filter(({ item }) => item.phase !== "done" && !item.isCancel);
  const roads = Object.values(useRoadEditors.getState()).filter(({ state }) => state !== "saved");
  return { uploads: uploads.length, edits: waitingEdits().length + roads.length };
}
