import { randomUUID } from "node:crypto";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { LayerKind, Placement } from "#core/survey/layer.ts";
import { recordActivity } from "#server/activity/public.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Extent, StoredFeatures, StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { Outdated } from "#server/platform/jobs/job-queue.ts";
import { timestamp } from "#server/platform/time.ts";
import { followPlacement } from "#server/projects/public.ts";
import { nextFeatureIdOf, reserveIdsBelow } from "./feature-ids.ts";
import { findLayer, liveLayers, newestVersion, readLayerRow, updateLayer } from "./layers.ts";
import { nextStyle } from "./palette.ts";
import { keepIndex } from "./spatial-indexes.ts";
import { type EditRow, tables, type VersionRow } from "./tables.ts";

export type VersionDraft = Omit<VersionRow, "id" | "createdAt" | keyof Extent>;

export function readVersion(db: Db, id: string): Promise<VersionRow | undefined> {
  return tables(db).selectFrom("layerVersions").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function findVersion(db: Db, id: string) {
  const version = await readVersion(db, id);
  const layer = version && (await findLayer(db, version.layerId));
  return layer && { spaceId: layer.spaceId, layer, version };
}

export function readBase(db: Db, id: string) {
  return tables(db).selectFrom("layerBases").selectAll().where("id", "=", id).executeTakeFirst();
}

/** Since its base, oldest first. */
export async function editsOf(db: Db, { layerId, editId }: VersionRow): Promise<EditRow[]> {
  if (editId === null) return [];
  const rows = await tables(db).selectFrom("layerEdits").selectAll().where("layerId", "=", layerId).execute();
  const byId = new Map<string | null, EditRow>(rows.map((edit) => [edit.id, edit]));
  const chain: EditRow[] = [];
  for (let edit = byId.get(editId); edit; edit = byId.get(edit.previousId)) chain.push(edit);
  return chain.reverse();
}

export async function contentOf(db: Db, version: VersionRow): Promise<StoredVersion> {
  return {
    base: (await readBase(db, version.baseId))!.sha256,
    changes: (await editsOf(db, version)).flatMap(({ changes }) => fromJson(changes)),
    steps: fromJson(version.steps),
  };
}

const ACTION_OF_CAUSE = {
  import: "imported",
  placement: "placed",
  edit: "edited",
  steps: "edited",
  restore: "restored",
} as const;

function recordVersion(tx: Tx, { projectId, name, version }: Layer, userId: string): Promise<void> {
  const detail = version.cause === "placement" ? version.placement?.system.name : String(version.number);
  return recordActivity(tx, { projectId, userId, action: ACTION_OF_CAUSE[version.cause], subject: name, detail });
}

export async function addVersion(tx: Tx, draft: VersionDraft, extent: Extent, index: BlobRef | null): Promise<Layer> {
  const was = draft.number > 1 ? fromJson((await newestVersion(tx.db, draft.layerId)).placement) : null;
  const measures = { count: extent.count, bounds: toJson(extent.bounds), footprint: toJson(extent.footprint) };
  const version = { ...draft, ...measures, id: randomUUID(), createdAt: timestamp() };
  await tables(tx.db).insertInto("layerVersions").values(version).execute();
  if (index) await keepIndex(tx, version, index);

  const layer = await updateLayer(tx, version.layerId, { versionNumber: version.number, trashedAt: null });
  const system = version.cause !== "edit" && fromJson(version.placement)?.system;
  if (system) await followPlacement(tx, layer.projectId, system, was, version.createdBy);
  await recordVersion(tx, layer, version.createdBy);
  return layer;
}

export async function restoreVersion(tx: Tx, version: VersionRow, createdBy: string): Promise<Layer> {
  const number = (await newestVersion(tx.db, version.layerId)).number + 1;
  const extent = { count: version.count, bounds: fromJson(version.bounds), footprint: fromJson(version.footprint) };
  return addVersion(tx, { ...version, number, cause: "restore", createdBy }, extent, null);
}

export interface ImportedLayer {
  spaceId: string;
  projectId: string;
  importId: string;
  name: string;
  kind: LayerKind;
  coordinates: VersionRow["coordinates"];
  placement: Placement | null;
  features: StoredFeatures;
  /** The features' ids run from `first` up to, but not including, `next`. */
  ids: { first: number; next: number };
  createdBy: string;
}

async function insertLayer({ db }: Tx, { spaceId, projectId, kind, name }: ImportedLayer): Promise<string> {
  const others = await liveLayers(db, projectId).select("style").execute();
  const [id, style] = [randomUUID(), toJson(nextStyle(others.map((other) => fromJson(other.style))))];
  await tables(db)
    .insertInto("layers")
    .values({ id, spaceId, projectId, kind, name, style, versionNumber: 0, nextFeatureId: 1, createdAt: timestamp() })
    .execute();
  return id;
}

/** What a note says of the edits and steps that a replacement does not carry over; null when there are none. */
export async function workOnLayer(db: Db, layerId: string) {
  const newest = await newestVersion(db, layerId);
  const [edits, steps] = [(await editsOf(db, newest)).length, fromJson(newest.steps).length];
  if (edits + steps === 0) return null;
  return { layer: (await readLayerRow(db, layerId))!.name, version: newest.number, edits, steps };
}

/** A new layer, or a new version of `replacedId` that keeps its name, style and history. */
export async function addImportedLayer(tx: Tx, imported: ImportedLayer, replacedId: string | null): Promise<Layer> {
  const { importId, coordinates, placement, features, ids, createdBy } = imported;
  const layerId = replacedId ?? (await insertLayer(tx, imported));
  // An edit may have taken some of these ids while the file was being read.
  if (ids.first < (await nextFeatureIdOf(tx.db, layerId))) throw new Outdated();
  await reserveIdsBelow(tx, layerId, ids.next);

  const number = replacedId ? (await newestVersion(tx.db, layerId)).number + 1 : 1;
  const baseId = randomUUID();
  await retainBlob(tx, features.base, baseId);
  await tables(tx.db)
    .insertInto("layerBases")
    .values({ id: baseId, layerId, ...features.base, firstFeatureId: ids.first })
    .execute();

  const content = { baseId, editId: null, placement: toJson(placement), steps: toJson([]), coordinates };
  const draft = { layerId, number, cause: "import", importId, ...content, createdBy } as const;
  return addVersion(tx, draft, features.extent, features.index);
}
