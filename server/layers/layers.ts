import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import { type LayerSetup, NO_SETUP } from "#core/survey/layer.ts";
import { followLayerFootprint } from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { ifProjectLives, recordLayers } from "#server/projects/public.ts";
import { type LayerRow, tables, type VersionRow } from "./tables.ts";

/** In the trash or not. */
export function readLayerRow(db: Db, id: string): Promise<LayerRow | undefined> {
  return tables(db).selectFrom("layers").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function findLayer(db: Db, id: string): Promise<LayerRow | undefined> {
  const layer = await readLayerRow(db, id);
  return layer?.trashedAt ? undefined : ifProjectLives(db, layer);
}

export const liveLayers = (db: Db, projectId: string) =>
  tables(db).selectFrom("layers").where("projectId", "=", projectId).where("trashedAt", "is", null);

export const selectVersions = (db: Db) =>
  tables(db)
    .selectFrom("layerVersions")
    .selectAll()
    .select((eb) =>
      eb.selectFrom("layerSetups").select("setup").whereRef("layerSetups.id", "=", "setupId").as("setup"),
    );

export const setupOf = ({ setup }: VersionRow): LayerSetup => (setup ? fromJson(setup) : NO_SETUP);

export function newestVersion(db: Db, layerId: string): Promise<VersionRow> {
  const versions = selectVersions(db).where("layerId", "=", layerId);
  return versions.orderBy("number", "desc").limit(1).executeTakeFirstOrThrow();
}

export function versionOf(row: VersionRow): LayerVersion {
  const { id, number, cause, importId, baseId, coordinates, count, createdBy, createdAt } = row;
  const [placement, bounds, footprint] = [fromJson(row.placement), fromJson(row.bounds), fromJson(row.footprint)];
  const content = { baseId, setup: setupOf(row), placement, coordinates };
  return { id, number, cause, importId, ...content, count, bounds, footprint, createdBy, createdAt };
}

export async function layerOf(db: Db, { id, projectId, kind, name, style, nextFeatureId }: LayerRow): Promise<Layer> {
  const version = versionOf(await newestVersion(db, id));
  return { id, projectId, kind, name, style: fromJson(style), nextFeatureId, version };
}

/** Of a project's layers outside the trash, but for those in `except`. */
export async function summariseLayers(db: Db, projectId: string, except: string[] = []) {
  const rows = await liveLayers(db, projectId)
    .innerJoin("layerVersions", "layerVersions.layerId", "layers.id")
    .whereRef("number", "=", "versionNumber")
    .select(["layerId", "footprint"])
    .execute();
  const counted = rows.filter(({ layerId }) => !except.includes(layerId));
  const sites = counted.map(({ footprint }) => fromJson(footprint)).filter((footprint) => footprint !== null);
  return { count: counted.length, sites };
}

/** Every change to a layer ends here, which keeps its project's count and footprint true, and its file's. */
export async function updateLayer(tx: Tx, id: string, change: Partial<LayerRow>): Promise<Layer> {
  const update = tables(tx.db).updateTable("layers").set(change).where("id", "=", id);
  const layer = found(await update.returningAll().executeTakeFirst());
  const { spaceId, projectId } = layer;
  const { count, sites } = await summariseLayers(tx.db, projectId);
  await recordLayers(tx, projectId, count, unionOf(sites));
  tx.announce({ subject: "layer", id, spaceId, projectId });
  const updated = await layerOf(tx.db, layer);
  await followLayerFootprint(tx, id, layer.trashedAt ? null : updated.version.footprint);
  return updated;
}

export async function restyleLayer(tx: Tx, id: string, changes: Partial<Layer["style"]>): Promise<Layer> {
  const { style } = found(await findLayer(tx.db, id));
  return updateLayer(tx, id, { style: toJson({ ...fromJson(style), ...changes }) });
}

export const renameLayer = (tx: Tx, id: string, name: string): Promise<Layer> => updateLayer(tx, id, { name });
