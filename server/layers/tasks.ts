import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { writeChunks } from "#server/platform/blobs/blob-store.ts";
import { indexFeatures, loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";

/** The extent of a version that is about to be added and, where that is its bare base, the index. */
async function measureVersion(version: StoredVersion & { system: CoordinateSystem | null }, { blobs }: TaskContext) {
  const { bytes, extent } = indexFeatures(await loadVersion(blobs, version), version.system);
  const isBase = version.changes.length + version.steps.length === 0;
  return { extent, index: isBase ? await writeChunks(blobs, [bytes]) : null };
}

export const layerTasks = { measureVersion };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    measureVersion: typeof measureVersion;
  }
}
