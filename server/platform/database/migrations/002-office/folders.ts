import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Db } from "#server/platform/database/db.ts";
import { runStatements } from "#server/platform/database/migrations/ddl.ts";
import { sortKeyOf } from "#server/platform/names.ts";

const TABLES = `
  alter table folders add column sortKey text not null default '';
  alter table folders add column remark text not null default '';
  alter table folders add column remarkKey text not null default '';
  alter table folders add column projectId text;
  alter table folders add column trashId text;
  alter table files add column sortKey text not null default '';
  alter table files add column remark text not null default '';
  alter table files add column remarkKey text not null default '';
  alter table files add column newestSize bigint not null default 0;
  update files set newestSize = (select size from fileVersions where fileId = files.id and number = versionNumber);
  create index foldersBySpace on folders (spaceId);
  create index foldersByName on folders (parentId, nameKey);
  create index uploadsByFolder on uploads (folderId);
  create index trashedFolders on folders (trashedAt) where trashedAt is not null;
  create index filesByName on files (folderId, sortKey, id) where trashedAt is null;
  create index trashedFiles on files (trashedAt) where trashedAt is not null;
  create index fileVersionsByBlob on fileVersions (sha256);
  create index importFilesByVersion on importFiles (fileVersionId);
  create index importLayersByLayer on importLayers (layerId);
  create index layerVersionsByImport on layerVersions (importId);
  create table footprints (
    sourceId text not null primary key, fileId text not null references files (id),
    west double precision, south double precision, east double precision, north double precision);
  create index footprintsByFile on footprints (fileId, south, north, west, east);
  create table awaitedFootprints (
    fileId text not null primary key, spaceId text not null, createdBy text not null, createdAt text not null);
  create index awaitedFootprintsBySpace on awaitedFootprints (spaceId, createdAt);
  create table zipRequests (id text not null primary key, itemIds text not null, createdAt text not null);
  create table activity (
    id text not null primary key, projectId text not null, userId text not null, action text not null,
    subject text not null, detail text not null, createdAt text not null);
  create index activityByProject on activity (projectId, createdAt);`;

/** Format 1 had only personal spaces, and no folders but projects. */
const ROOT_TYPES = ["01", "02", "03", "04", "05", "06", "07", "08", "09", "16", "17"];

async function addRoots(db: Db): Promise<void> {
  await runStatements(
    db,
    "update folders set projectId = id; update folders set trashId = id where trashedAt is not null",
  );
  const spaces = await sql<{ id: string; createdAt: string }>`select id, "createdAt" from spaces`.execute(db);
  for (const { id: spaceId, createdAt } of spaces.rows) {
    for (const type of ROOT_TYPES) {
      const id = randomUUID();
      await sql`insert into folders (id, "spaceId", type, name, "nameKey", "createdBy", "createdAt", "updatedAt")
        values (${id}, ${spaceId}, ${type}, '', '', '', ${createdAt}, ${createdAt})`.execute(db);
      await sql`update folders set "parentId" = ${id}
        where "spaceId" = ${spaceId} and type = ${type} and "projectId" is not null`.execute(db);
    }
  }
}

async function addSortKeys(db: Db): Promise<void> {
  for (const table of [sql.table("folders"), sql.table("files")]) {
    const { rows } = await sql<{ id: string; name: string }>`select id, name from ${table}`.execute(db);
    for (const { id, name } of rows) {
      await sql`update ${table} set "sortKey" = ${sortKeyOf(name)} where id = ${id}`.execute(db);
    }
  }
}

async function addFootprints(db: Db): Promise<void> {
  const { rows } = await sql<{ id: string; fileId: string; footprint: string; trashedAt: string | null }>`
    select layers.id, imports."mainFileId" as "fileId", versions.footprint, layers."trashedAt" from layers
    join "layerVersions" versions on versions."layerId" = layers.id and versions.number = layers."versionNumber"
    join imports on imports.id = versions."importId"`.execute(db);
  for (const { id, fileId, footprint, trashedAt } of rows) {
    const edges = (!trashedAt && (JSON.parse(footprint) as number[] | null)) || [null, null, null, null];
    await sql`insert into footprints values (${sql.join([id, fileId, ...edges])})`.execute(db);
  }
}

export async function migrateFolders(db: Db): Promise<void> {
  await runStatements(db, TABLES);
  for (const step of [addRoots, addSortKeys, addFootprints]) await step(db);
}
