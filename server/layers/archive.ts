import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import type { ArchivedLayer, Destination } from "#core/contract/schemas/archive-manifest.ts";
import type { Change } from "#core/survey/layer.ts";
import { type BlobRef, type BlobStore, writeChunks } from "#server/platform/blobs/blob-store.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import { type Db, fromJson, type Json, toJson, type Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { findLayer, newestVersion, updateLayer } from "./layers.ts";
import { keepParts, partsOfBase } from "./parts.ts";
import { keepIndex } from "./spatial-indexes.ts";
import { type LayerRow, tables, type VersionRecord } from "./tables.ts";

/** Without its edits' changes, which may be large and never alter, and so are fetched outside the transaction. */
type LayerOutline = Omit<ArchivedLayer, "edits"> & { edits: Omit<ArchivedLayer["edits"][number], keyof BlobRef>[] };

function archiveVersion(row: VersionRecord): ArchivedLayer["versions"][number] {
  const { id, number, cause, importId, baseId, editId: lastEditId, setupId, coordinates, count, createdAt } = row;
  const content = { baseId, lastEditId, steps: fromJson(row.steps), placement: fromJson(row.placement), coordinates };
  const extent = { count, bounds: fromJson(row.bounds), footprint: fromJson(row.footprint) };
  return { id, number, cause, importId, setupId, ...content, ...extent, authorId: row.createdBy, createdAt };
}

async function outlineLayer(db: Db, row: LayerRow): Promise<LayerOutline> {
  const { id, kind, name, nextFeatureId, createdAt, trashedAt: deletedAt } = row;
  const ownVersions = tables(db).selectFrom("layerVersions").selectAll().where("layerId", "=", id);
  const versions = (await ownVersions.orderBy("number").execute()).map(archiveVersion);
  const baseRows = await tables(db)
    .selectFrom("layerBases")
    .select(["id", "firstFeatureId", "sha256", "size"])
    .where("layerId", "=", id)
    .orderBy("firstFeatureId")
    .execute();
  const bases = await Promise.all(baseRows.map(async (base) => ({ ...base, parts: await partsOfBase(db, base.id) })));
  const edits = await tables(db)
    .selectFrom("layerVersions")
    .innerJoin("layerEdits as edit", "edit.id", "layerVersions.editId")
    .select(["edit.id", "previousId", "startVersionId", "edit.createdBy as authorId", "edit.createdAt"])
    .where("layerVersions.layerId", "=", id)
    .where("cause", "=", "edit")
    .orderBy("number")
    .execute();
  const stored = await tables(db).selectFrom("layerSetups").selectAll().where("layerId", "=", id).execute();
  const setups = stored.map((each) => ({ id: each.id, setup: fromJson(each.setup) }));
  const style = fromJson(row.style);
  return { id, kind, name, style, nextFeatureId, createdAt, deletedAt, bases, edits, setups, versions };
}

export async function outlineLayers(db: Db, projectId: string): Promise<LayerOutline[]> {
  const layers = tables(db).selectFrom("layers").selectAll().where("projectId", "=", projectId);
  const rows = await layers.orderBy("createdAt").orderBy("id").execute();
  return Promise.all(rows.map((row) => outlineLayer(db, row)));
}

/** Makes a blob of each edit's changes, one at a time. */
export async function archiveLayer(db: Db, blobs: BlobStore, outline: LayerOutline): Promise<ArchivedLayer> {
  const edits: ArchivedLayer["edits"] = [];
  for (const edit of outline.edits) {
    const stored = tables(db).selectFrom("layerEdits").select("changes").where("id", "=", edit.id);
    const { changes } = await stored.executeTakeFirstOrThrow();
    edits.push({ ...edit, ...(await writeChunks(blobs, [Buffer.from(changes)])) });
  }
  return { ...outline, edits };
}

/** `index` is of the newest version's base, under that version's placement. */
export async function restoreArchivedLayer(tx: Tx, layer: ArchivedLayer, index: BlobRef, to: Destination) {
  const { spaceId, projectId, idOf } = to;
  const { kind, name, nextFeatureId, createdAt } = layer;
  const [db, layerId, style] = [tables(tx.db), idOf(layer.id), toJson(layer.style)];
  await db
    .insertInto("layers")
    .values({ id: layerId, spaceId, projectId, kind, name, style, versionNumber: 0, nextFeatureId, createdAt })
    .execute();

  for (const { id, parts, ...base } of layer.bases) {
    await retainBlob(tx, base, idOf(id));
    await db
      .insertInto("layerBases")
      .values({ ...base, id: idOf(id), layerId })
      .execute();
    await keepParts(tx, idOf(id), parts);
  }
  for (const { id, previousId, startVersionId, sha256, authorId, createdAt } of layer.edits) {
    const changes = (await text(await tx.blobs.stream(sha256))) as Json<Change[]>;
    const links = { layerId, previousId: previousId && idOf(previousId), startVersionId: idOf(startVersionId) };
    await db
      .insertInto("layerEdits")
      .values({ id: idOf(id), ...links, clientId: randomUUID(), changes, createdBy: idOf(authorId), createdAt })
      .execute();
  }
  for (const { id, setup } of layer.setups) {
    await db
      .insertInto("layerSetups")
      .values({ id: idOf(id), layerId, setup: toJson(setup) })
      .execute();
  }

  const versions = layer.versions.map(({ lastEditId, authorId, ...version }) => ({
    ...version,
    id: idOf(version.id),
    layerId,
    importId: version.importId && idOf(version.importId),
    baseId: idOf(version.baseId),
    editId: lastEditId && idOf(lastEditId),
    setupId: version.setupId && idOf(version.setupId),
    // An archive does not say whether the bounds had been drawn in since the last edit.
    measured: Number(lastEditId === null),
    placement: toJson(version.placement),
    steps: toJson(version.steps),
    bounds: toJson(version.bounds),
    footprint: toJson(version.footprint),
    createdBy: idOf(authorId),
  }));
  for (const version of versions) await db.insertInto("layerVersions").values(version).execute();
  const newest = versions.at(-1)!;
  await keepIndex(tx, newest, index);
  await updateLayer(tx, layerId, { versionNumber: newest.number, trashedAt: layer.deletedAt && timestamp() });
}

/** Null while it is not on the map. */
export async function footprintOfLayer(db: Db, id: string) {
  return (await findLayer(db, id)) ? fromJson((await newestVersion(db, id)).footprint) : null;
}
