import { randomUUID } from "node:crypto";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { LayerSetup } from "#core/survey/layer.ts";
import type { LayerKind } from "#core/survey/layer.ts";
import { placing } from "#core/survey/steps/chain.ts";
import { recordActivity } from "#server/activity/public.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Extent, StoredVersion } from "#server/platform/blobs/feature-blobs.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { HOUR, timestamp, timestampAgo } from "#server/platform/time.ts";
import { followPlacement } from "#server/projects/public.ts";
import { editsOf } from "./edit-chain.ts";
import { followEdits } from "./edited-features.ts";
import { findLayer, newestVersion, readLayerRow, selectVersions, updateLayer } from "./layers.ts";
import { partsOfBase } from "./parts.ts";
import { keepIndex } from "./spatial-indexes.ts";
import { tables, type VersionRecord, type VersionRow } from "./tables.ts";

export type VersionDraft = Omit<VersionRecord, "id" | "createdAt" | keyof Extent> & { setup?: unknown };

export function readVersion(db: Db, id: string): Promise<VersionRow | undefined> {
  return selectVersions(db).where("id", "=", id).executeTakeFirst();
}

export async function findVersion(db: Db, id: string) {
  const version = await readVersion(db, id);
  const layer = version && (await findLayer(db, version.layerId));
  return layer && { spaceId: layer.spaceId, layer, version };
}

export function readBase(db: Db, id: string) {
  return tables(db).selectFrom("layerBases").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function contentOf(db: Db, version: VersionRow): Promise<StoredVersion> {
  const parts = await partsOfBase(db, version.baseId);
  return {
    ...(Object.keys(parts).length > 0 && { parts }),
    base: (await readBase(db, version.baseId))!.sha256,
    changes: (await editsOf(db, version)).flatMap(({ changes }) => fromJson(changes)),
    steps: fromJson(version.steps),
    ...(version.setup && { setup: fromJson(version.setup) }),
  };
}

export function extentOf({ count, bounds, footprint }: VersionRecord): Extent {
  return { count, bounds: fromJson(bounds), footprint: fromJson(footprint) };
}

/** Returns what a version names it by. Stored apart, because a code set is large and every edit is a version. */
export async function keepSetup({ db }: Tx, layerId: string, setup: LayerSetup): Promise<string | null> {
  if (!setup.columns && !setup.codeSet) return null;
  const id = randomUUID();
  await tables(db)
    .insertInto("layerSetups")
    .values({ id, layerId, setup: toJson(setup) })
    .execute();
  return id;
}

const ACTION_OF_CAUSE = {
  import: "imported",
  placement: "placed",
  edit: "edited",
  steps: "edited",
  restore: "restored",
  create: "created",
  setup: "edited",
  design: "edited",
} as const;

function recordVersion(tx: Tx, { projectId, name, version }: Layer, userId: string): Promise<void> {
  const detail =
    version.cause === "create"
      ? ""
      : version.cause === "placement"
        ? version.placement?.system.name
        : String(version.number);
  return recordActivity(tx, { projectId, userId, action: ACTION_OF_CAUSE[version.cause], subject: name, detail });
}

/** A run of one person's edits is one line of the project's activity. The layer's history has each. */
const continues = (version: VersionRecord, previous: VersionRecord): boolean =>
  [version, previous].every(
    ({ cause, createdBy }) => (cause === "edit" || cause === "design") && createdBy === version.createdBy,
  ) && previous.createdAt > timestampAgo(HOUR);

/** The features of any other kind are only its picture. A road's system and history are its own file's. */
const CAUSES_OF_KIND: Partial<Record<LayerKind, VersionRecord["cause"][]>> = {
  road: ["import", "create", "design"],
  ...Object.fromEntries(
    ["surface", "cloud", "raster", "mesh", "photos"].map((kind) => [
      kind,
      ["import", "create", "design", "placement", "restore"],
    ]),
  ),
};

async function checkCause(db: Db, { layerId, cause }: VersionDraft): Promise<void> {
  const { kind, name } = (await readLayerRow(db, layerId))!;
  if (CAUSES_OF_KIND[kind]?.includes(cause) === false)
    throw new Refusal(kind === "road" ? "layerIsRoad" : kind === "photos" ? "poses.layerIsTask" : "layerIsSurface", {
      name,
    });
}

export async function addVersion(tx: Tx, draft: VersionDraft, extent: Extent, index: BlobRef | null): Promise<Layer> {
  await checkCause(tx.db, draft);
  const previous = draft.number > 1 ? await newestVersion(tx.db, draft.layerId) : null;
  // A road may be in many projects, and changing its system must not change theirs.
  const was = previous && draft.cause !== "design" ? fromJson(previous.placement) : null;
  const measures = { count: extent.count, bounds: toJson(extent.bounds), footprint: toJson(extent.footprint) };
  const { setup: _setup, ...record } = draft;
  const version = { ...record, ...measures, id: randomUUID(), createdAt: timestamp() };
  await tables(tx.db).insertInto("layerVersions").values(version).execute();
  if (index) await keepIndex(tx, version, index);

  const layer = await updateLayer(tx, version.layerId, { versionNumber: version.number, trashedAt: null });
  const system = version.cause !== "edit" && version.cause !== "setup" && fromJson(version.placement)?.system;
  // A step is about one layer's numbers. A project that took on its geoid would claim it for the next raw file too.
  const isOfSteps =
    version.cause === "steps" || [version, previous].some((each) => each && placing(fromJson(each.steps)).length > 0);
  if (system && !isOfSteps) await followPlacement(tx, layer.projectId, system, was, version.createdBy);
  if (!previous || !continues(version, previous)) await recordVersion(tx, layer, version.createdBy);
  return layer;
}

export async function restoreVersion(tx: Tx, version: VersionRow, createdBy: string): Promise<Layer> {
  const number = (await newestVersion(tx.db, version.layerId)).number + 1;
  await followEdits(tx, { ...version, number });
  return addVersion(tx, { ...version, number, cause: "restore", createdBy }, extentOf(version), null);
}
