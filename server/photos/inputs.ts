import type { TaskRequest } from "#core/contract/schemas/photos.ts";
import { isPhotoName, isPoseCompanion } from "#core/formats/photos/names.ts";
import { checkCount } from "#core/formats/photos/poses.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { filesIn, findFile, findFolder } from "#server/files/public.ts";
import { partsOfBase } from "#server/layers/public.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Db } from "#server/platform/database/db.ts";
import { findTask } from "./stored-task.ts";

export interface NamedBlob extends BlobRef {
  name: string;
}

const namedBlobOf = ({ name, sha256, size }: NamedBlob): NamedBlob => ({ name, sha256, size });

/** The file first. OpenDroneMap keeps its cameras.json in the folder above its shots. */
async function poseFilesOf(db: Db, id: string, projectId: string): Promise<NamedBlob[]> {
  const file = await findFile(db, id);
  if (file?.projectId !== projectId) throw new Refusal("poses.inputGone");
  const parentId = file.folderId !== projectId && (await findFolder(db, file.folderId))?.parentId;
  const above = parentId ? (await filesIn(db, parentId)).filter(({ name }) => /^cameras\.json$/i.test(name)) : [];
  const beside = (await filesIn(db, file.folderId)).filter(({ name }) => isPoseCompanion(name));
  return [...[file, ...beside].map((each) => ({ ...each, name: `poses/${each.name}` })), ...above].map(namedBlobOf);
}

async function photosIn(db: Db, folderId: string, projectId: string): Promise<NamedBlob[]> {
  if ((await findFolder(db, folderId))?.projectId !== projectId) throw new Refusal("poses.inputGone");
  const photos = (await filesIn(db, folderId)).filter(({ name }) => isPhotoName(name));
  if (photos.length === 0) throw new Refusal("poses.noPhotos");
  checkCount(photos);
  return photos.map(namedBlobOf);
}

/** All that a request names, which must lie in its project. */
export async function inputsOf(db: Db, { projectId, folderId, taskId, poseFileId }: TaskRequest) {
  if (!folderId && !taskId && !poseFileId) throw new Refusal("poses.noPhotos");
  const task = taskId ? await findTask(db, taskId) : undefined;
  if (taskId && task?.layer.projectId !== projectId) throw new Refusal("poses.inputGone");
  return {
    photos: folderId ? await photosIn(db, folderId, projectId) : undefined,
    poseFiles: poseFileId ? await poseFilesOf(db, poseFileId, projectId) : [],
    earlier: task && { version: task.layer.versionNumber, parts: await partsOfBase(db, task.version.baseId) },
  };
}

export type Inputs = Awaited<ReturnType<typeof inputsOf>>;
