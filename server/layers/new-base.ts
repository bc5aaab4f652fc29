import { randomUUID } from "node:crypto";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { setupForFile } from "#core/survey/editing/setup.ts";
import { type LayerKind, type LayerSetup, NO_SETUP, type Placement } from "#core/survey/layer.ts";
import type { StoredFeatures } from "#server/platform/blobs/feature-blobs.ts";
import type { Parts } from "#server/platform/blobs/model-blobs.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import { type Db, fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { Outdated } from "#server/platform/jobs/job-queue.ts";
import { timestamp } from "#server/platform/time.ts";
import { editsOf } from "./edit-chain.ts";
import { nextFeatureIdOf, reserveIdsBelow } from "./feature-ids.ts";
import { liveLayers, newestVersion, readLayerRow, setupOf } from "./layers.ts";
import { nextStyle } from "./palette.ts";
import { keepParts } from "./parts.ts";
import { type LayerRow, tables, type VersionRow } from "./tables.ts";
import { addVersion, keepSetup } from "./versions.ts";

interface NewBase {
  /** Null for a layer that was made without a file. */
  importId: string | null;
  coordinates: VersionRow["coordinates"];
  placement: Placement | null;
  features: StoredFeatures;
  parts?: Parts;
  /** The features' ids run from `first` up to, but not including, `next`. */
  ids: { first: number; next: number };
  createdBy: string;
}

type NewLayer = Pick<LayerRow, "spaceId" | "projectId" | "name"> & { kind: LayerKind };

export type ImportedLayer = NewBase & NewLayer & Pick<Layer["style"], "hiddenGroups" | "colouring">;

export async function insertLayer(
  { db }: Tx,
  { spaceId, projectId, kind, name }: NewLayer,
  id: string = randomUUID(),
  asked: Partial<Layer["style"]> = {},
): Promise<string> {
  const others = await liveLayers(db, projectId).select("style").execute();
  const style = toJson({ ...nextStyle(others.map((other) => fromJson(other.style))), ...asked });
  await tables(db)
    .insertInto("layers")
    .values({ id, spaceId, projectId, kind, name, style, versionNumber: 0, nextFeatureId: 1, createdAt: timestamp() })
    .execute();
  return id;
}

export async function addBase(tx: Tx, layerId: string, number: number, base: NewBase, setup: LayerSetup) {
  const { importId, coordinates, placement, features, ids, createdBy } = base;
  await reserveIdsBelow(tx, layerId, ids.next);
  const baseId = randomUUID();
  await retainBlob(tx, features.base, baseId);
  await tables(tx.db)
    .insertInto("layerBases")
    .values({ id: baseId, layerId, ...features.base, firstFeatureId: ids.first })
    .execute();

  await keepParts(tx, baseId, base.parts ?? {});
  const setupId = await keepSetup(tx, layerId, setup);
  const content = { baseId, editId: null, setupId, placement: toJson(placement), steps: toJson([]), coordinates };
  const cause = importId ? "import" : number === 1 ? "create" : "design";
  const draft = { layerId, number, cause, importId, ...content, measured: 1, createdBy } as const;
  return addVersion(tx, draft, features.extent, features.index);
}

/** What a note says of the edits and steps that a replacement does not carry over; null when there are none. */
export async function workOnLayer(db: Db, layerId: string) {
  const newest = await newestVersion(db, layerId);
  const [edits, steps] = [(await editsOf(db, newest)).length, fromJson(newest.steps).length];
  if (edits + steps === 0) return null;
  return { layer: (await readLayerRow(db, layerId))!.name, version: newest.number, edits, steps };
}

/** A new layer, or a new version of `replacedId` that keeps its name, style, setup and history. */
export async function addImportedLayer(tx: Tx, imported: ImportedLayer, replacedId: string | null): Promise<Layer> {
  const { hiddenGroups, colouring } = imported;
  const style = { ...(hiddenGroups?.length ? { hiddenGroups } : {}), ...(colouring && { colouring }) };
  const layerId = replacedId ?? (await insertLayer(tx, imported, undefined, style));
  // An edit may have taken some of these ids while the file was being read.
  if (imported.ids.first < (await nextFeatureIdOf(tx.db, layerId))) throw new Outdated();
  const replaced = replacedId ? await newestVersion(tx.db, layerId) : null;
  const setup = setupForFile(replaced ? setupOf(replaced) : NO_SETUP, imported.features.columns);
  return addBase(tx, layerId, (replaced?.number ?? 0) + 1, imported, setup);
}

/** A new layer that is made here, or a new version of one that is not of features. No edit names its features, so their ids start again. */
export async function addDrawnLayer(
  tx: Tx,
  drawn: NewLayer &
    Pick<NewBase, "placement" | "features" | "parts" | "createdBy"> &
    Partial<Pick<NewBase, "coordinates" | "importId">> & { style?: Partial<Layer["style"]> },
  replacedId: string | null,
  newId?: string,
): Promise<Layer> {
  const layerId = replacedId ?? (await insertLayer(tx, drawn, newId, drawn.style));
  const number = replacedId ? (await newestVersion(tx.db, layerId)).number + 1 : 1;
  const ids = { first: 1, next: drawn.features.extent.count + 1 };
  return addBase(tx, layerId, number, { coordinates: "grid", importId: null, ...drawn, ids }, NO_SETUP);
}
