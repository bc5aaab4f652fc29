import { sql } from "kysely";
import type { EndpointReply } from "#core/contract/endpoints.ts";
import type { TrashItem } from "#core/contract/schemas/folders.ts";
import type { Db } from "#server/platform/database/db.ts";
import { tables } from "./tables.ts";

const bytes = sql<number>`coalesce(sum(size), 0)`.as("bytes");

const versionsIn = (db: Db, spaceId: string) =>
  tables(db)
    .selectFrom("files")
    .innerJoin("folders", "folders.id", "files.folderId")
    .innerJoin("fileVersions", "fileId", "files.id")
    .where("files.spaceId", "=", spaceId);

/** The largest project first. */
export async function usageOf(db: Db, spaceId: string): Promise<EndpointReply<"getSpaceUsage">> {
  const part = sql<"trash" | "earlierVersions" | "otherFiles">`case
    when files."trashedAt" is not null or "trashId" is not null then 'trash'
    when number < "versionNumber" then 'earlierVersions'
    else coalesce("projectId", 'otherFiles') end`;
  const rows = await versionsIn(db, spaceId)
    .select([part.as("part"), bytes])
    .groupBy("part")
    .execute();
  const sums = new Map<string, number>(rows.map((row) => [row.part, row.bytes]));
  const of = (key: string) => sums.get(key) ?? 0;
  const projects = await tables(db)
    .selectFrom("folders")
    .select(["id", "name"])
    .where("spaceId", "=", spaceId)
    .whereRef("projectId", "=", "id")
    .where("trashId", "is", null)
    .orderBy("sortKey")
    .execute();
  return {
    projects: projects.map((project) => ({ ...project, bytes: of(project.id) })).sort((a, b) => b.bytes - a.bytes),
    otherFiles: of("otherFiles"),
    earlierVersions: of("earlierVersions"),
    trash: of("trash"),
  };
}

/** The files and folders that were themselves deleted, in no order. */
export async function trashedIn(db: Db, spaceId: string): Promise<Omit<TrashItem, "expiresAt">[]> {
  const holder = sql<string | null>`case when files."trashedAt" is null then "trashId" else files.id end`;
  const rows = await versionsIn(db, spaceId)
    .select([holder.as("holder"), bytes])
    .where(holder, "is not", null)
    .groupBy("holder")
    .execute();
  const sizes = new Map(rows.map((row) => [row.holder, row.bytes]));
  const folders = await tables(db)
    .selectFrom("folders as own")
    .innerJoin("folders as parent", "parent.id", "own.parentId")
    .select(["own.id", "own.name", "own.trashedAt", "parent.name as parentName"])
    .select(sql<TrashItem["kind"]>`case when own."projectId" = own.id then 'project' else 'folder' end`.as("kind"))
    .where("own.spaceId", "=", spaceId)
    .where("own.trashedAt", "is not", null)
    .execute();
  const files = await tables(db)
    .selectFrom("files")
    .innerJoin("folders", "folders.id", "folderId")
    .select(["files.id", "files.name", "files.trashedAt", "folders.name as parentName"])
    .select(sql.lit<TrashItem["kind"]>("file").as("kind"))
    .where("files.spaceId", "=", spaceId)
    .where("files.trashedAt", "is not", null)
    .execute();
  return [...folders, ...files].map((row) => ({ ...row, trashedAt: row.trashedAt!, size: sizes.get(row.id) ?? 0 }));
}

/** In every space. */
export async function idsTrashedBefore(db: Db, time: string): Promise<string[]> {
  const expired = (table: "files" | "folders") =>
    tables(db).selectFrom(table).select("id").where("trashedAt", "<", time);
  return (await expired("files").unionAll(expired("folders")).execute()).map(({ id }) => id);
}
