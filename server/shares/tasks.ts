import { encodeFeatures } from "#core/survey/feature-store.ts";
import { photoCellsOf } from "#core/survey/photos.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";

/** A version with its edits applied, since its base still holds what they deleted or corrected. */
async function flattenVersion(version: StoredVersion, { blobs }: TaskContext) {
  return writeChunks(blobs, encodeFeatures(await loadVersion(blobs, version)));
}

async function listPhotoCells(version: StoredVersion, { blobs }: TaskContext) {
  return photoCellsOf(await loadVersion(blobs, version));
}

export const shareTasks = { flattenVersion, listPhotoCells };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    flattenVersion: typeof flattenVersion;
    listPhotoCells: typeof listPhotoCells;
  }
}
