import { isDeepStrictEqual } from "node:util";
import type { Outdating } from "#core/contract/schemas/exports.ts";
import { changesSince } from "#server/layers/public.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import { findProjectFolder, readProject } from "#server/projects/public.ts";
import { type ExportRow, tables } from "./tables.ts";

export async function versionIdsOfExport(db: Db, id: string): Promise<string[]> {
  const versions = tables(db).selectFrom("exportVersions").select("versionId").where("exportId", "=", id);
  return (await versions.orderBy("position").execute()).map(({ versionId }) => versionId);
}

/** What has changed since an export was made. It is worked out on each call, so that no change can forget to mark one. */
export async function outdatingOf(db: Db, row: Pick<ExportRow, "id" | "projectId" | "projectSystem">) {
  const reasons: Outdating[] = [];
  for (const versionId of await versionIdsOfExport(db, row.id)) {
    const { layerId, name, deleted, causes } = await changesSince(db, versionId);
    if (deleted) reasons.push({ reason: "layerDeleted", layerId, name });
    else if (causes.length > 0) reasons.push({ reason: "layerChanged", layerId, name, causes });
  }
  const { system } = await readProject(db, row.projectId);
  const was = row.projectSystem === null ? "another" : fromJson(row.projectSystem);
  // A project's first system changes nothing that was exported.
  if (was !== null && !isDeepStrictEqual(was, system)) reasons.push({ reason: "systemChanged" });
  return reasons;
}

/** The copies among a space's finished exports that no longer say what their projects do. */
export async function outdatedCopiesIn(db: Db, spaceId: string) {
  const rows = await tables(db)
    .selectFrom("exports")
    .select(["id", "projectId", "projectSystem", "copyVersionId"])
    .where("spaceId", "=", spaceId)
    .where("copyVersionId", "is not", null)
    .orderBy("createdAt", "desc")
    .execute();
  const copies = [];
  for (const row of rows) {
    const outdated = (await findProjectFolder(db, row.projectId)) ? await outdatingOf(db, row) : [];
    if (outdated.length > 0)
      copies.push({ fileVersionId: row.copyVersionId!, exportId: row.id, projectId: row.projectId, outdated });
  }
  return copies;
}
