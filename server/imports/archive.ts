import type { Destination, Manifest } from "#core/contract/schemas/archive-manifest.ts";
import type { ImportChoices } from "#core/contract/schemas/imports.ts";
import { recordFootprint } from "#server/files/public.ts";
import { footprintOfLayer } from "#server/layers/public.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { filesOf } from "./imports.ts";
import { type ImportRow, tables } from "./tables.ts";

type ArchivedImport = Manifest["imports"][number];

async function archiveImport(db: Db, row: ImportRow): Promise<ArchivedImport> {
  const { id, status, readerVersion, createdAt, dismissedAt } = row;
  const layers = tables(db).selectFrom("importLayers").select("layerId").where("importId", "=", id);
  // Its job stays behind, so one that is being read waits to be started again.
  const state: Pick<ArchivedImport, "status" | "reasons"> =
    status === "reading"
      ? { status: "asking", reasons: [{ code: "importAwaitsChoices", level: "info" }] }
      : { status, reasons: fromJson(row.reasons) };
  return {
    id,
    fileId: row.mainFileId,
    sources: (await filesOf(db, id)).map(({ path, versionId }) => ({ path, fileVersionId: versionId })),
    ...state,
    confirmed: row.decided === 1,
    ...fromJson(row.choices),
    readerVersion,
    report: fromJson(row.report),
    layerIds: (await layers.orderBy("position").execute()).map(({ layerId }) => layerId),
    replacedLayerId: row.replaceLayerId,
    createdAt,
    dismissedAt,
  };
}

export async function archiveImports(db: Db, projectId: string): Promise<ArchivedImport[]> {
  const imports = tables(db).selectFrom("imports").selectAll().where("projectId", "=", projectId);
  return Promise.all((await imports.orderBy("createdAt").execute()).map((row) => archiveImport(db, row)));
}

export async function restoreArchivedImport(tx: Tx, archived: ArchivedImport, to: Destination): Promise<void> {
  const { spaceId, projectId, idOf } = to;
  const { status, settings, system, readerVersion, replacedLayerId, createdAt, dismissedAt } = archived;
  const [db, importId] = [tables(tx.db), idOf(archived.id)];
  await db
    .insertInto("imports")
    .values({
      id: importId,
      spaceId,
      projectId,
      mainFileId: idOf(archived.fileId),
      status,
      decided: Number(archived.confirmed),
      choices: toJson<ImportChoices>({ settings, system }),
      readerVersion,
      reasons: toJson(archived.reasons),
      report: toJson(archived.report),
      replaceLayerId: replacedLayerId && idOf(replacedLayerId),
      createdAt,
      dismissedAt,
    })
    .execute();
  for (const [position, { path, fileVersionId }] of archived.sources.entries()) {
    const source = { importId, position, path, fileVersionId: idOf(fileVersionId) };
    await db.insertInto("importFiles").values(source).execute();
  }
  for (const [position, layerId] of archived.layerIds.map(idOf).entries()) {
    await db.insertInto("importLayers").values({ importId, position, layerId }).execute();
    await recordFootprint(tx, idOf(archived.fileId), layerId, await footprintOfLayer(tx.db, layerId));
  }
}
