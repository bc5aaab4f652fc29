import type { ValidInput } from "#core/contract/endpoints.ts";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import type { RoadInfo } from "#core/contract/schemas/roads.ts";
import { roadNameOf } from "#core/survey/road/file-name.ts";
import type { Road } from "#core/survey/road/road.ts";
import {
  addFileVersion,
  type FileVersion,
  holderOf,
  readFolder,
  relabel,
  rootFolderOf,
  usesOf,
} from "#server/files/public.ts";
import { renameLayer } from "#server/layers/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { storeRoad } from "#server/platform/blobs/model-blobs.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { checkQuota } from "#server/spaces/public.ts";
import { bindRoad, redrawLayers } from "./layers.ts";
import { fileNameOf, findRoad, roadInfoOf } from "./roads.ts";

async function stored({ blobs, tasks }: Platform, road: Road) {
  const blob = await storeRoad(blobs, road);
  return { blob, drawing: await tasks.runForRequest("drawRoad", blob) };
}

async function checkProject(db: Db, projectId: string, spaceId: string): Promise<void> {
  if ((await findProjectFolder(db, projectId))?.spaceId !== spaceId) throw new ApiError("notFound");
}

export async function createRoad(
  platform: Platform,
  body: ValidInput<"createRoad">["body"],
  createdBy: string,
): Promise<RoadInfo> {
  const { spaceId, projectId } = body;
  const name = fileNameOf(body.name);
  const { blob, drawing } = await stored(platform, body.road);
  return platform.transact(async (tx) => {
    const folder = await rootFolderOf(tx, spaceId, FOLDER_TYPES.road);
    if (await holderOf(tx.db, folder.id, name)) throw new ApiError("nameTaken", { name: body.name });
    if (projectId) await checkProject(tx.db, projectId, spaceId);
    await checkQuota(tx, spaceId, blob.size, platform.config.defaultQuotaBytes);
    const file = await addFileVersion(tx, folder, { name, blob, createdBy });
    if (projectId) await bindRoad(tx, file, projectId, drawing, createdBy);
    return roadInfoOf(tx.db, file);
  });
}

export async function saveRoad(
  platform: Platform,
  id: string,
  body: ValidInput<"saveRoad">["body"],
  createdBy: string,
): Promise<RoadInfo> {
  const { blob, drawing } = await stored(platform, body.road);
  return platform.transact(async (tx) => {
    const newest = found(await findRoad(tx.db, id));
    // Also a request that is sent again, its answer having been lost.
    if (newest.sha256 === blob.sha256) return roadInfoOf(tx.db, newest);
    if (newest.versionId !== body.baseVersionId) throw new ApiError("roadClash");
    await checkQuota(tx, newest.spaceId, blob.size, platform.config.defaultQuotaBytes);
    const file = await addFileVersion(tx, found(await readFolder(tx.db, newest.folderId)), {
      name: newest.name,
      blob,
      createdBy,
    });
    await redrawLayers(tx, file, drawing, createdBy);
    return roadInfoOf(tx.db, file);
  });
}

export async function renameRoad(tx: Tx, id: string, name: string, userId: string): Promise<RoadInfo> {
  await relabel(tx, id, { name: fileNameOf(name) }, userId);
  const file = found(await findRoad(tx.db, id));
  for (const { layerId } of await usesOf(tx.db, id)) await renameLayer(tx, layerId, roadNameOf(file.name));
  return roadInfoOf(tx.db, file);
}

export async function bindNewest(
  platform: Platform,
  seen: FileVersion,
  projectId: string,
  userId: string,
): Promise<void> {
  const drawing = await platform.tasks.runForRequest("drawRoad", { sha256: seen.sha256, size: seen.size });
  const newer = await platform.transact(async (tx) => {
    await checkProject(tx.db, projectId, seen.spaceId);
    const newest = found(await findRoad(tx.db, seen.id));
    if (newest.versionId !== seen.versionId) return newest;
    await bindRoad(tx, newest, projectId, drawing, userId);
    return null;
  });
  if (newer) await bindNewest(platform, newer, projectId, userId);
}
