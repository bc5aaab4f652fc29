import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import type { RoadInfo } from "#core/contract/schemas/roads.ts";
import { ROAD_ENDING, roadNameOf } from "#core/survey/road/file-name.ts";
import { checkName, filesEndingIn, type FileVersion, findFile, usesOf } from "#server/files/public.ts";
import type { Db } from "#server/platform/database/db.ts";

export const roadFiles = (db: Db, spaceId: string) =>
  filesEndingIn(db, spaceId, [ROAD_ENDING]).where("folders.type", "=", FOLDER_TYPES.road);

export async function findRoad(db: Db, id: string): Promise<FileVersion | undefined> {
  const file = await findFile(db, id);
  return file && roadFiles(db, file.spaceId).where("files.id", "=", id).executeTakeFirst();
}

export const fileNameOf = (name: string): string => checkName(checkName(name) + ROAD_ENDING);

export async function roadInfoOf(db: Db, file: FileVersion): Promise<RoadInfo> {
  const { id, spaceId, folderId, name, versionId, versionNumber, updatedAt } = file;
  return {
    id,
    spaceId,
    folderId,
    name: roadNameOf(name),
    versionId,
    versionNumber,
    updatedAt,
    projects: await usesOf(db, id),
  };
}
