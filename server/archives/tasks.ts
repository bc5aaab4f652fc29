import { checkSystem } from "#core/geodesy/transform.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { chargedSizeOf, checkRoom, sizeOf } from "./limits.ts";
import { withArchive } from "./open-archive.ts";
import { rebuildLayer } from "./rebuild-layer.ts";
import { writeArchive } from "./write-archive.ts";

/** The rest of the bar is for the layers. */
const UNPACKING_SHARE = 0.8;

/** Stores every part as a blob. `indexes` has one for each of the manifest's layers. */
function unpackArchive({ archive, freeBytes }: { archive: BlobRef; freeBytes: number }, context: TaskContext) {
  const { blobs, onProgress } = context;
  return withArchive(blobs, archive, async ({ manifest, read }) => {
    const { project, parts, layers } = manifest;
    checkRoom(chargedSizeOf(manifest), freeBytes, "restoreOverQuota");
    if (project.system) checkSystem(project.system);

    let unpacked = 0;
    const total = sizeOf(parts);
    for (const part of parts) {
      // Also when the store has these bytes already: they may be someone else's.
      await blobs.write(async (sink) => {
        for await (const chunk of read(part)) {
          await sink.write(chunk);
          onProgress((UNPACKING_SHARE * (unpacked += chunk.length)) / total);
        }
      });
    }

    const indexes: BlobRef[] = [];
    for (const layer of layers) {
      indexes.push(await rebuildLayer(blobs, layer));
      onProgress(UNPACKING_SHARE + ((1 - UNPACKING_SHARE) * indexes.length) / layers.length);
    }
    return { manifest, indexes };
  });
}

export const archiveTasks = { writeArchive, unpackArchive };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    writeArchive: typeof writeArchive;
    unpackArchive: typeof unpackArchive;
  }
}
