import { poseTableText } from "#core/formats/photos/write-table.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { camerasOf } from "#core/survey/photos/camera.ts";
import { measuredIn } from "#core/survey/photos/measured.ts";
import { type BlobRef, writeChunks } from "#server/platform/blobs/blob-store.ts";
import { loadVersion, type StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { makePhotoTask } from "./make-task.ts";
import { measureInPhotos } from "./measure.ts";
import { loadTask } from "./stored-task.ts";

async function digestPhotoTask(manifest: BlobRef, { blobs }: TaskContext) {
  const task = await loadTask(blobs, manifest);
  const { key, stamp, photos, rebuilding } = task;
  const times = photos.flatMap(({ time }) => time ?? []).toSorted();
  const taken = { takenFrom: times[0] ?? null, takenTo: times.at(-1) ?? null };
  const parts = photos.flatMap(({ name, picture }) =>
    picture ? [[name, { original: picture.original, shown: picture.shown }] as const] : [],
  );
  return {
    key,
    stamp,
    summary: { photos: photos.length, oriented: camerasOf(task).size, ...taken, isRebuilt: rebuilding !== undefined },
    parts: new Map(parts),
  };
}

export type Digest = Awaited<ReturnType<typeof digestPhotoTask>>;

async function writePoseTable(input: { manifest: BlobRef; system: CoordinateSystem | null }, { blobs }: TaskContext) {
  return writeChunks(blobs, [Buffer.from(poseTableText(await loadTask(blobs, input.manifest), input.system))]);
}

async function listMeasured({ content, key }: { content: StoredVersion; key: string }, { blobs }: TaskContext) {
  return measuredIn(await loadVersion(blobs, content), { key }).flatMap(
    ({ feature: { id, name, code, vertices }, record }) => {
      const [vertex] = vertices;
      return vertex ? { id, name, code, north: vertex.north, east: vertex.east, height: vertex.height, ...record } : [];
    },
  );
}

export const photoTasks = { makePhotoTask, digestPhotoTask, writePoseTable, measureInPhotos, listMeasured };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    makePhotoTask: typeof makePhotoTask;
    digestPhotoTask: typeof digestPhotoTask;
    writePoseTable: typeof writePoseTable;
    measureInPhotos: typeof measureInPhotos;
    listMeasured: typeof listMeasured;
  }
}
