import type { Db } from "#server/platform/database/db.ts";
import { tables } from "./tables.ts";

/** Of every reading of any of its versions, in the trash or not. */
export async function layerIdsOfFile(db: Db, fileId: string): Promise<string[]> {
  const made = tables(db).selectFrom("imports").innerJoin("importLayers", "importLayers.importId", "imports.id");
  const rows = await made.select("layerId").distinct().where("mainFileId", "=", fileId).execute();
  return rows.map(({ layerId }) => layerId);
}

export async function fileIdsWithLayers(db: Db, projectId: string): Promise<string[]> {
  const made = tables(db).selectFrom("imports").innerJoin("importLayers", "importLayers.importId", "imports.id");
  const rows = await made.select("mainFileId").distinct().where("projectId", "=", projectId).execute();
  return rows.map(({ mainFileId }) => mainFileId);
}
