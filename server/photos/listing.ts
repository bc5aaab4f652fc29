import type { PhotoTaskInfo } from "#core/contract/schemas/photos.ts";
import { liveLayers } from "#server/layers/public.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findTask } from "./stored-task.ts";
import type { Digest } from "./tasks.ts";

const DIGESTS_KEPT = 200;

export const dayOf = ({ takenFrom, createdAt }: PhotoTaskInfo): string => (takenFrom ?? createdAt).slice(0, 10);

/** A manifest never changes and may run to megabytes, so what lists and photos need of it is remembered. */
export function createListing({ db, tasks }: Platform) {
  const digests = new Map<string, Digest>();

  async function digestOf(manifest: BlobRef): Promise<Digest> {
    const digest = digests.get(manifest.sha256) ?? (await tasks.runForRequest("digestPhotoTask", manifest));
    digests.delete(manifest.sha256);
    digests.set(manifest.sha256, digest);
    if (digests.size > DIGESTS_KEPT) digests.delete(digests.keys().next().value!);
    return digest;
  }

  /** The latest taken first. One whose photos have no times counts from when it was made. */
  async function tasksOf(projectId: string): Promise<PhotoTaskInfo[]> {
    const rows = await liveLayers(db, projectId)
      .select("id")
      .where("kind", "=", "photos")
      .orderBy("createdAt", "desc")
      .execute();
    const all: PhotoTaskInfo[] = [];
    for (const { id } of rows) {
      const task = await findTask(db, id);
      if (!task) continue;
      const { name, createdAt } = task.layer;
      all.push({
        id,
        projectId,
        versionId: task.version.id,
        name,
        createdAt,
        ...(await digestOf(task.manifest)).summary,
      });
    }
    return all.toSorted((a, b) => (b.takenFrom ?? b.createdAt).localeCompare(a.takenFrom ?? a.createdAt));
  }
  return { digestOf, tasksOf };
}
