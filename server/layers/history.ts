import type { HistoryEntry, Tally, VersionChanges } from "#core/contract/schemas/layers.ts";
import { NO_SETUP } from "#core/survey/layer.ts";
import { namesOf } from "#server/accounts/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { type Db, fromJson, type Tx } from "#server/platform/database/db.ts";
import { mapPage, type Paging, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { readEdit } from "./edit-chain.ts";
import { followEdits, readEditedFeatures } from "./edited-features.ts";
import { findLayer, layerOf, newestVersion, selectVersions, setupOf } from "./layers.ts";
import { type LayerRow, tables, type VersionRecord, type VersionRow } from "./tables.ts";
import { contentOf } from "./versions.ts";

const versionsOf = (db: Db, layerId: string) => tables(db).selectFrom("layerVersions").where("layerId", "=", layerId);

function versionBefore(db: Db, { layerId, number }: VersionRecord): Promise<VersionRow | undefined> {
  const earlier = selectVersions(db).where("layerId", "=", layerId).where("number", "<", number);
  return earlier.orderBy("number", "desc").limit(1).executeTakeFirst();
}

async function tallyOf(db: Db, version: VersionRecord): Promise<Tally | null> {
  if (version.cause !== "edit" || !version.editId) return null;
  const edits = tables(db).selectFrom("layerEdits").select("tally");
  const { tally } = await edits.where("id", "=", version.editId).executeTakeFirstOrThrow();
  if (tally) return fromJson(tally);

  const changes = fromJson((await readEdit(db, version.editId)).changes);
  const deleted = changes.filter(({ feature }) => !feature).length;
  const grown = version.count - ((await versionBefore(db, version))?.count ?? 0);
  const added = Math.min(grown + deleted, changes.length - deleted);
  return { added, changed: changes.length - deleted - added, deleted };
}

export async function historyOf(db: Db, layerId: string, paging: Paging) {
  const page = await selectPage(versionsOf(db, layerId).selectAll().orderBy("number", "desc"), paging);
  const names = await namesOf(
    db,
    page.items.map(({ createdBy }) => createdBy),
  );
  return mapPage(page, async (version): Promise<HistoryEntry> => {
    const { id, number, cause, count, createdBy, createdAt } = version;
    const [author, system] = [names.get(createdBy)?.name ?? "", fromJson(version.placement)?.system.name ?? null];
    return { id, number, cause, count, createdAt, author, system, tally: await tallyOf(db, version) };
  });
}

/** A version with another base has other features altogether, and lists none. */
export async function changesOfVersion(
  { db, tasks }: Platform,
  version: VersionRow,
  paging: Paging,
): Promise<VersionChanges> {
  const earlier = await versionBefore(db, version);
  const setups = { setupBefore: earlier ? setupOf(earlier) : NO_SETUP, setupAfter: setupOf(version) };
  if (earlier?.baseId !== version.baseId || earlier.editId === version.editId)
    return { items: [], total: 0, ...setups };
  const [before, after] = [await contentOf(db, earlier), await contentOf(db, version)];
  return { ...(await tasks.runForRequest("compareVersions", { before, after, ...paging })), ...setups };
}

/** In a transaction, so that the layer and the authors are of one moment. */
export async function lastChangesOf(tx: Tx, { id }: LayerRow, featureIds: number[]) {
  const { db } = tx;
  const newest = await newestVersion(db, id);
  await followEdits(tx, newest);
  const byVersion = new Map<number, number[]>();
  for (const { featureId, versionNumber } of (await readEditedFeatures(db, newest.baseId, featureIds)).values()) {
    if (!byVersion.get(versionNumber)?.push(featureId)) byVersion.set(versionNumber, [featureId]);
  }
  const changes = [];
  for (const [number, ids] of byVersion) {
    const version = versionsOf(db, id).select(["createdBy", "createdAt"]).where("number", "=", number);
    const { createdBy, createdAt } = await version.executeTakeFirstOrThrow();
    changes.push({ featureIds: ids, author: (await namesOf(db, [createdBy])).get(createdBy)?.name ?? "", createdAt });
  }
  return { layer: await layerOf(db, found(await findLayer(db, id))), changes };
}

export async function checkNoneSince(db: Db, layerId: string, number: number, userId: string): Promise<void> {
  const later = versionsOf(db, layerId).select("id").where("number", ">", number).where("createdBy", "!=", userId);
  if (await later.limit(1).executeTakeFirst()) throw new ApiError("changedByOthers");
}
