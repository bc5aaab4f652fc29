import { recordActivity } from "#server/activity/public.ts";
import { type Release, restoreItems } from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import { releaseBlobs } from "#server/platform/blobs/references.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { readLayerRow, updateLayer } from "./layers.ts";
import { type LayerRow, tables } from "./tables.ts";

export async function trashLayer(tx: Tx, { id, projectId, name }: LayerRow, userId: string): Promise<void> {
  await updateLayer(tx, id, { trashedAt: timestamp() });
  await recordActivity(tx, { projectId, userId, action: "deleted", subject: name });
}

/** A road's layer holds nothing of its own and would go stale in the trash, so it goes at once. */
export async function unbindLayer(tx: Tx, id: string, userId: string, release: Release): Promise<void> {
  await trashLayer(tx, found(await readLayerRow(tx.db, id)), userId);
  await release(tx, "layer", id);
}

/** A layer has no other place than its project, which therefore comes back too. */
export async function restoreLayer(tx: Tx, { id, projectId, name, trashedAt }: LayerRow, userId: string) {
  if (trashedAt) {
    await restoreItems(tx, [projectId], userId);
    await recordActivity(tx, { projectId, userId, action: "restored", subject: name });
  }
  return updateLayer(tx, id, { trashedAt: null });
}

export const trashedLayers = (db: Db) => tables(db).selectFrom("layers").selectAll().where("trashedAt", "is not", null);

/** In the trash or not. */
export async function layerIdsOf(db: Db, projectId: string): Promise<string[]> {
  const layers = await tables(db).selectFrom("layers").select("id").where("projectId", "=", projectId).execute();
  return layers.map(({ id }) => id);
}

/** A subquery. */
export const versionIdsOf = (db: Db, layerId: string) =>
  tables(db).selectFrom("layerVersions").select("id").where("layerId", "=", layerId);

/** The versions keep their features when the record of how they were read goes with its file. */
export async function forgetImport({ db }: Tx, importId: string): Promise<void> {
  await tables(db).updateTable("layerVersions").set({ importId: null }).where("importId", "=", importId).execute();
}

export async function removeLayer(tx: Tx, id: string): Promise<void> {
  const db = tables(tx.db);
  await db.deleteFrom("layerVersions").where("layerId", "=", id).execute();
  await db.deleteFrom("layerSetups").where("layerId", "=", id).execute();
  const bases = db.selectFrom("layerBases").select("id").where("layerId", "=", id);
  await db.deleteFrom("editedFeatures").where("baseId", "in", bases).execute();
  await db.deleteFrom("layerParts").where("baseId", "in", bases).execute();
  await db.deleteFrom("layerEdits").where("layerId", "=", id).execute();
  for (const table of ["layerBases", "spatialIndexes"] as const) {
    const removed = await db.deleteFrom(table).where("layerId", "=", id).returning("id").execute();
    for (const owner of removed) await releaseBlobs(tx, owner.id);
  }
  const layer = await db.deleteFrom("layers").where("id", "=", id).returningAll().executeTakeFirstOrThrow();
  tx.announce({ subject: "layer", id, spaceId: layer.spaceId, projectId: layer.projectId });
}

/** In the trash or not. */
export function readLayerRows(db: Db, ids: string[]): Promise<LayerRow[]> {
  return tables(db).selectFrom("layers").selectAll().where("id", "in", ids).execute();
}
