import { randomUUID } from "node:crypto";
import type { ValidInput } from "#core/contract/endpoints.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer, Tally } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { latestOf, tableOfFeatures } from "#core/survey/editing/apply-changes.ts";
import { checkEditSize, featureChecker } from "#core/survey/editing/checks.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { Feature } from "#core/survey/features.ts";
import type { Change, LayerSetup } from "#core/survey/layer.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { observedCoordinates } from "#core/survey/steps/chain.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { type Extent, measureFeatures } from "#server/platform/blobs/feature-blobs.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { followEdits, readEditedFeatures, writeEditedFeatures } from "./edited-features.ts";
import { checkFeatureIds, reserveIdsBelow } from "./feature-ids.ts";
import { findLayer, layerOf, newestVersion, setupOf } from "./layers.ts";
import { tables, type VersionRow } from "./tables.ts";
import { addVersion, readBase, readVersion } from "./versions.ts";

type Edit = ValidInput<"editLayer">["body"] & {
  /** What else the edit's version changes, given the newest one. It runs in the edit's transaction. */
  prepare?: (tx: Tx, newest: VersionRow) => Promise<VersionRow>;
};

/** The changes that were stored under this client id, if any were. */
export async function wasApplied(db: Db, layerId: string, clientId: string): Promise<Change[] | undefined> {
  const edits = tables(db).selectFrom("layerEdits").select("changes").where("layerId", "=", layerId);
  const edit = await edits.where("clientId", "=", clientId).executeTakeFirst();
  return edit && fromJson(edit.changes);
}

/** A value may come under its column's name, where that is not some column's key. */
function keyed(changes: Change[], { columns, dropped = [] }: LayerSetup): Change[] {
  const keys = new Set([...dropped, ...(columns ?? []).map(({ key }) => key)]);
  const keyOf = new Map(columns?.filter(({ name }) => !keys.has(name)).map(({ name, key }) => [name, key]));
  if (keyOf.size === 0) return changes;
  return changes.map(({ feature, ...change }) => {
    const values = Object.entries(feature?.attributes ?? {}).map(
      ([name, value]) => [keyOf.get(name) ?? name, value] as const,
    );
    return { ...change, feature: feature && { ...feature, attributes: Object.fromEntries(values) } };
  });
}

type Originals = Map<number, Feature>;

function checkChanges(changes: Change[], version: VersionRow, originals?: Originals): void {
  const coordinates = observedCoordinates(fromJson(version.steps), version.coordinates);
  const check = featureChecker(setupOf(version), coordinates, (id) => originals?.get(id));
  const seen = new Set<number>();
  changes.forEach(({ id, feature }, at) => {
    if (feature && feature.id !== id) throw new ApiError("invalidRequest", { field: `changes.${at}.feature` });
    if (seen.has(id)) throw new Refusal("featureTwice", { feature: `#${id}` });
    seen.add(id);
    if (feature) check(feature);
  });
}

/** Wide enough for what the edit brings. What it took away is known only to the base, and is measured later. */
function extentAfter(previous: VersionRow, changes: Change[], count: number): Extent {
  if (count === 0) return { count, bounds: null, footprint: null };
  const base = tableOfFeatures([...latestOf(changes).values()].filter((feature) => feature !== null));
  const brought = resolveVersion({ base, changes: [], steps: fromJson(previous.steps) });
  const { bounds, footprint } = measureFeatures(brought, fromJson(previous.placement)?.system ?? null);
  return {
    count,
    bounds: unionOf([fromJson(previous.bounds), bounds]),
    footprint: unionOf([fromJson(previous.footprint), footprint]),
  };
}

/** It reads neither the base nor earlier edits, so its time depends on its own size alone. */
function save(
  { transact }: Platform,
  layerId: string,
  edit: Edit,
  createdBy: string,
  originals?: Originals,
): Promise<Layer> {
  const { clientId, baseVersionId: startVersionId } = edit;
  return transact(async (tx) => {
    const { db } = tx;
    const layer = found(await findLayer(db, layerId));
    if (await wasApplied(db, layerId, clientId)) return layerOf(db, layer);
    const [newest, start] = [await newestVersion(db, layerId), await readVersion(db, startVersionId)];
    if (start?.layerId !== layerId) throw new ApiError("invalidRequest", { field: "baseVersionId" });
    const previous = (await edit.prepare?.(tx, newest)) ?? newest;
    // Another base has other features.
    if (start.baseId !== previous.baseId) throw new ApiError("editClash");
    const changes = keyed(edit.changes, setupOf(start));
    checkChanges(changes, previous, originals);

    const [{ baseId }, ids] = [previous, changes.map(({ id }) => id)];
    const base = await followEdits(tx, previous);
    const edited = await readEditedFeatures(db, baseId, ids);
    if ([...edited.values()].some(({ versionNumber }) => versionNumber > start.number)) throw new ApiError("editClash");
    checkFeatureIds(changes, base.firstFeatureId, layer.nextFeatureId);

    const tally: Tally = { added: 0, changed: 0, deleted: 0 };
    for (const { id, feature } of changes) {
      if (edited.get(id)?.present ?? base.holds(id)) tally[feature ? "changed" : "deleted"]++;
      else if (feature) tally.added++;
    }
    const [editId, number] = [randomUUID(), previous.number + 1];
    const links = { id: editId, layerId, clientId, startVersionId, previousId: previous.editId };
    await tables(db)
      .insertInto("layerEdits")
      .values({ ...links, changes: toJson(changes), tally: toJson(tally), createdBy, createdAt: timestamp() })
      .execute();
    const common = { baseId, editId, versionNumber: number };
    const rows = changes.map(({ id, feature }) => ({ ...common, featureId: id, present: Number(feature !== null) }));
    await writeEditedFeatures(tx, baseId, editId, rows);
    await reserveIdsBelow(tx, layerId, ids.reduce((highest, id) => Math.max(highest, id), 0) + 1);

    const extent = extentAfter(previous, changes, previous.count + tally.added - tally.deleted);
    return addVersion(tx, { ...previous, number, cause: "edit", editId, measured: 0, createdBy }, extent, null);
  });
}

export async function editLayer(platform: Platform, layerId: string, edit: Edit, createdBy: string): Promise<Layer> {
  checkEditSize(edit.changes.length, LIMITS.changesPerEdit);
  try {
    return await save(platform, layerId, edit, createdBy);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Only the base can say whether the flaw is the file's own, so it is read before an edit is refused.
    const { baseId } = found(await readVersion(platform.db, edit.baseVersionId));
    const input = { base: found(await readBase(platform.db, baseId)).sha256, ids: edit.changes.map(({ id }) => id) };
    return save(platform, layerId, edit, createdBy, await platform.tasks.runForRequest("readOriginals", input));
  }
}
