import type { Destination, Manifest } from "#core/contract/schemas/archive-manifest.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { recordUsage } from "#server/spaces/public.ts";
import { allFolders } from "./folders.ts";
import { recordFootprint } from "./footprints.ts";
import { namedAs, remarkOf } from "./names.ts";
import { type Folder, tables } from "./tables.ts";

/** Each after its parent, those in the trash included. */
export async function archiveFolders(db: Db, project: Folder): Promise<Manifest["folders"]> {
  const inProject = allFolders(db).where("spaceId", "=", project.spaceId).where("projectId", "=", project.id);
  const children = new Map<string | null, Folder[]>();
  for (const folder of await inProject.orderBy("sortKey").execute()) {
    if (!children.get(folder.parentId)?.push(folder)) children.set(folder.parentId, [folder]);
  }
  const below = (parentId: string): Manifest["folders"] =>
    (children.get(parentId) ?? []).flatMap(({ id, name, remark, createdBy, createdAt, updatedAt, trashedAt }) => [
      { id, parentId, name, remark, authorId: createdBy, createdAt, updatedAt, deletedAt: trashedAt },
      ...below(id),
    ]);
  return below(project.id);
}

export async function archiveFiles(db: Db, { id: projectId, spaceId }: Folder): Promise<Manifest["files"]> {
  const inProject = tables(db)
    .selectFrom("folders")
    .innerJoin("files", "files.folderId", "folders.id")
    .where("folders.spaceId", "=", spaceId)
    .where("projectId", "=", projectId);
  const rows = await inProject
    .leftJoin("footprints", "footprints.sourceId", "files.id")
    .selectAll("files")
    .select(["west", "south", "east", "north"])
    .orderBy("files.sortKey")
    .execute();
  const files = new Map<string, Manifest["files"][number]>();
  for (const { id, folderId, name, remark, createdAt, updatedAt, trashedAt: deletedAt, ...row } of rows) {
    files.set(id, {
      id,
      folderId,
      name,
      remark,
      footprint: row.west === null ? null : [row.west, row.south!, row.east!, row.north!],
      createdAt,
      updatedAt,
      deletedAt,
      versions: [],
    });
  }
  const versions = inProject.innerJoin("fileVersions", "fileVersions.fileId", "files.id").selectAll("fileVersions");
  for (const { fileId, createdBy: authorId, ...version } of await versions.orderBy("number").execute()) {
    files.get(fileId)!.versions.push({ ...version, authorId });
  }
  return [...files.values()];
}

/** The project's own folder is there already. What was in the trash has its whole time there again. */
export async function restoreArchivedFolders(tx: Tx, { project, folders }: Manifest, to: Destination): Promise<void> {
  const { spaceId, projectId, idOf } = to;
  const { type } = await tables(tx.db)
    .updateTable("folders")
    .set({ ...remarkOf(project.remark), createdBy: idOf(project.authorId), createdAt: project.createdAt })
    .where("id", "=", projectId)
    .returning("type")
    .executeTakeFirstOrThrow();

  const trashIds = new Map<string, string | null>();
  for (const { name, remark, authorId, createdAt, updatedAt, deletedAt, ...folder } of folders) {
    const [id, parentId] = [idOf(folder.id), idOf(folder.parentId)];
    const trash = { trashedAt: deletedAt && timestamp(), trashId: deletedAt ? id : (trashIds.get(parentId) ?? null) };
    trashIds.set(id, trash.trashId);
    const labels = { ...namedAs(name), ...remarkOf(remark), createdBy: idOf(authorId), createdAt, updatedAt };
    await tables(tx.db)
      .insertInto("folders")
      .values({ id, spaceId, parentId, type, projectId, ...labels, ...trash })
      .execute();
  }
}

/** The quota is the caller's to check. */
export async function restoreArchivedFile(tx: Tx, file: Manifest["files"][number], { spaceId, idOf }: Destination) {
  const { name, remark, footprint, createdAt, updatedAt, deletedAt, versions } = file;
  const [db, fileId] = [tables(tx.db), idOf(file.id)];
  const { number: versionNumber, size: newestSize } = versions.at(-1)!;
  const labels = { ...namedAs(name), ...remarkOf(remark), createdAt, updatedAt, trashedAt: deletedAt && timestamp() };
  await db
    .insertInto("files")
    .values({ id: fileId, spaceId, folderId: idOf(file.folderId), versionNumber, newestSize, ...labels })
    .execute();
  for (const { authorId, ...version } of versions) {
    const id = idOf(version.id);
    await retainBlob(tx, version, id);
    await db
      .insertInto("fileVersions")
      .values({ ...version, id, fileId, createdBy: idOf(authorId) })
      .execute();
    await recordUsage(tx, "used", { subjectId: id, spaceId, bytes: version.size });
  }
  if (footprint) await recordFootprint(tx, fileId, fileId, footprint);
}
