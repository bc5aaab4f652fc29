import { sql } from "kysely";
import type { ValidInput } from "#core/contract/endpoints.ts";
import { keyOfFolderType } from "#core/contract/folder-types.ts";
import type { Entry, FolderInfo, TreeFolder } from "#core/contract/schemas/folders.ts";
import type { Bounds } from "#core/survey/features.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import { nameContains } from "#server/platform/names.ts";
import { mapPage, type Page, type Paging, selectPage } from "#server/platform/paging.ts";
import { allFolders, idsFrom, pathOf, rootsOf } from "./folders.ts";
import { fileMeets, footprintsOf } from "./footprints.ts";
import { type Folder, tables } from "./tables.ts";

type EntryQuery = ValidInput<"listEntries">["query"];

export type ProjectFootprints = (db: Db, projectIds: string[]) => Promise<Map<string, Bounds | null>>;

const treeFolderOf = ({ id, parentId, type, name, projectId }: Folder): TreeFolder => ({
  id,
  parentId,
  type,
  name,
  projectId,
});

export async function folderInfoOf(db: Db, folder: Folder): Promise<FolderInfo> {
  const { spaceId, remark } = folder;
  return { ...treeFolderOf(folder), spaceId, remark, path: (await pathOf(db, folder)).map(treeFolderOf) };
}

export async function listTree(db: Db, query: Paging & { spaceId: string }): Promise<Page<TreeFolder>> {
  const live = allFolders(db).where("spaceId", "=", query.spaceId).where("trashId", "is", null);
  return mapPage(await selectPage(live.orderBy("sortKey").orderBy("type").orderBy("id"), query), treeFolderOf);
}

const counted = sql<number>`count(*)`.as("count");

export async function listRoots(db: Db, query: Paging & { spaceId: string }, inGroup: boolean) {
  return mapPage(await selectPage(rootsOf(db, query.spaceId).orderBy("type"), query), async ({ id, type }) => {
    const { total } = await matchingIds(db, { folderId: id, sort: "name", order: "ascending", page: 1, pageSize: 0 });
    return { id, type, key: keyOfFolderType(type, inGroup), entryCount: total };
  });
}

function boxOf(text: string): Bounds {
  const box = text.split(",").map(Number) as Bounds;
  if (!box.every(Number.isFinite) || box[1] > box[3]) throw new ApiError("invalidRequest", { field: "box" });
  return box;
}

/** Ids only, so that the rest of a row is fetched for one page and not for all that is sorted. */
async function matchingIds(db: Db, { folderId, search = "", box, sort, order, page, pageSize }: EntryQuery) {
  const isSearch = search.trim() !== "";
  const isDeep = isSearch || box !== undefined;
  const parents = isDeep ? idsFrom(folderId) : [folderId];
  const words = isSearch
    ? sql<boolean>`(${nameContains("nameKey", search)} or ${nameContains("remarkKey", search)})`
    : sql<boolean>`true`;
  const folders = tables(db)
    .selectFrom("folders")
    .where("parentId", "in", box ? [] : parents)
    .where("trashedAt", "is", null)
    .where(words);
  const named = tables(db)
    .selectFrom("files")
    .where("folderId", "in", parents)
    .where("trashedAt", "is", null)
    .where(words);
  const files = box ? named.where(fileMeets(boxOf(box))) : named;
  const folderCount = (await folders.select(counted).executeTakeFirstOrThrow()).count;

  const direction = order === "ascending" ? "asc" : "desc";
  const offset = (page - 1) * pageSize;
  // Folders have no size, so they stay from A to Z.
  const folderDirection = sort === "size" ? "asc" : direction;
  const folderRows = await (sort === "updatedAt" ? folders.orderBy("updatedAt", direction) : folders)
    .orderBy("sortKey", folderDirection)
    .orderBy("id", folderDirection)
    .select("id")
    .limit(pageSize)
    .offset(offset)
    .execute();
  const fileRows = await (sort === "name" ? files : files.orderBy(sort === "size" ? "newestSize" : sort, direction))
    .orderBy("sortKey", direction)
    .orderBy("id", direction)
    .select("id")
    // Matching is the slow part of a search, so its matches are counted in the same pass.
    .$if(isDeep, (query) => query.select(sql<number>`count(*) over ()`.as("count")))
    .limit(pageSize - folderRows.length)
    .offset(Math.max(0, offset - folderCount))
    .execute();
  const fileCount = fileRows[0]?.count ?? (await files.select(counted).executeTakeFirstOrThrow()).count;
  const [folderIds, fileIds] = [folderRows.map(({ id }) => id), fileRows.map(({ id }) => id)];
  return { folderIds, fileIds, total: folderCount + fileCount };
}

async function folderEntries(db: Db, ids: string[], projectFootprints: ProjectFootprints): Promise<Entry[]> {
  const rows = await tables(db)
    .selectFrom("folders as own")
    .innerJoin("folders as parent", "parent.id", "own.parentId")
    .select(["own.id", "own.name", "own.remark", "own.projectId", "own.updatedAt"])
    .select(["parent.id as parentId", "parent.name as parentName"])
    .where("own.id", "in", ids)
    .execute();
  const footprints = await projectFootprints(db, ids);
  return rows.map((row) => {
    const kind = row.projectId === row.id ? "project" : "folder";
    return { ...row, kind, version: null, footprint: footprints.get(row.id) ?? null };
  });
}

async function fileEntries(db: Db, ids: string[]): Promise<Entry[]> {
  const rows = await tables(db)
    .selectFrom("files")
    .innerJoin("folders", "folders.id", "files.folderId")
    .innerJoin("fileVersions", "fileId", "files.id")
    .select(["files.id", "files.name", "files.remark", "files.updatedAt", "projectId"])
    .select(["folderId as parentId", "folders.name as parentName", "fileVersions.id as versionId", "number", "size"])
    .whereRef("number", "=", "versionNumber")
    .where("files.id", "in", ids)
    .execute();
  const footprints = await footprintsOf(db, ids);
  return rows.map(({ versionId, number, size, ...row }) => {
    const version = { id: versionId, number, size };
    return { ...row, kind: "file", version, footprint: footprints.get(row.id) ?? null };
  });
}

export const fileEntryOf = async (db: Db, id: string): Promise<Entry> => found((await fileEntries(db, [id]))[0]);

export async function listEntries(
  db: Db,
  query: EntryQuery,
  projectFootprints: ProjectFootprints,
): Promise<Page<Entry>> {
  const { folderIds, fileIds, total } = await matchingIds(db, query);
  const entries = [...(await folderEntries(db, folderIds, projectFootprints)), ...(await fileEntries(db, fileIds))];
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  return { items: [...folderIds, ...fileIds].flatMap((id) => byId.get(id) ?? []), total };
}
