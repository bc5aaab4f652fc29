import { buffer } from "node:stream/consumers";
import { Refusal } from "#core/geodesy/refusal.ts";
import { parseManifest } from "#core/survey/bulk/manifest.ts";
import type { PhotoTask } from "#core/survey/photos/task.ts";
import type { BlobRef, BlobStore } from "#server/platform/blobs/blob-store.ts";

export async function loadTask(blobs: BlobStore, part: BlobRef | undefined): Promise<PhotoTask> {
  const task = part && parseManifest(await buffer(await blobs.stream(part.sha256)));
  if (task?.kind !== "photos") throw new Refusal("terrain.packDamaged");
  return task;
}
