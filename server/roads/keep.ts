import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import type { Note } from "#core/survey/note.ts";
import { ROAD_ENDING } from "#core/survey/road/file-name.ts";
import {
  addFileVersion,
  fileUsedBy,
  type FileVersion,
  fitName,
  freeName,
  readFile,
  readFolder,
  recordUse,
  rootFolderOf,
  usesOf,
} from "#server/files/public.ts";
import { newestVersion, versionOf } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { JobQueue } from "#server/platform/jobs/job-queue.ts";
import { awaitRedraw } from "./layers.ts";
import { roadFiles } from "./roads.ts";

interface RoadLayer {
  layerId: string;
  spaceId: string;
  projectId: string;
  name: string;
  createdBy: string;
}

/**
 * Gives a road to a layer that came with a file or a backup. `states` are its roads, the oldest first. A road that the
 * space has already, under that name and to the last digit, is shared and not copied.
 */
export async function keepRoad(
  tx: Tx,
  { layerId, spaceId, projectId, name, createdBy }: RoadLayer,
  states: BlobRef[],
): Promise<void> {
  const stem = fitName(name).slice(0, 230);
  let file: FileVersion | undefined;
  for (const same of await roadFiles(tx.db, spaceId).where("sha256", "=", states.at(-1)!.sha256).execute()) {
    const isFree = (await usesOf(tx.db, same.id)).every(({ id }) => id !== projectId);
    if (isFree && same.name.startsWith(stem)) file ??= same;
  }
  if (!file) {
    const folder = await rootFolderOf(tx, spaceId, FOLDER_TYPES.road);
    const fileName = await freeName(tx.db, folder.id, stem + ROAD_ENDING, "file");
    for (const blob of states) file = await addFileVersion(tx, folder, { name: fileName, blob, createdBy });
  }
  await recordUse(tx, { layerId, fileId: file!.id, projectId });
}

/** A layer that is read again gives its road a new version. */
export async function keepImportedRoad(tx: Tx, jobs: JobQueue, layer: RoadLayer, blob: BlobRef): Promise<void> {
  const fileId = await fileUsedBy(tx.db, layer.layerId);
  if (!fileId) return keepRoad(tx, layer, [blob]);
  const { name, folderId, sha256 } = found(await readFile(tx.db, fileId));
  if (sha256 === blob.sha256) return;
  const file = await addFileVersion(tx, found(await readFolder(tx.db, folderId)), {
    name,
    blob,
    createdBy: layer.createdBy,
  });
  await awaitRedraw(tx, jobs, file, layer.createdBy);
}

/** What else replacing a road's layer would change. */
export async function roadReplacementNotes(db: Db, layerId: string): Promise<Note[]> {
  const fileId = await fileUsedBy(db, layerId);
  if (!fileId) return [];
  const others = (await usesOf(db, fileId)).filter((use) => use.layerId !== layerId).map(({ name }) => name);
  const isEdited = versionOf(await newestVersion(db, layerId)).cause === "design";
  return [
    ...(isEdited ? [{ code: "road.replacingEdits", level: "warning" } as const] : []),
    ...(others.length > 0
      ? [{ code: "road.replacingShared", level: "warning", params: { projects: others.join(", ") } } as const]
      : []),
  ];
}
