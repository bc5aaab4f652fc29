import type { LayerStyle, LayerVersion } from "#core/contract/schemas/layers.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Change, LayerKind, Placement, Step } from "#core/survey/layer.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Db, Json } from "#server/platform/database/db.ts";

export interface LayerRow {
  id: string;
  spaceId: string;
  projectId: string;
  kind: LayerKind;
  name: string;
  style: Json<LayerStyle>;
  /** Of its newest version. */
  versionNumber: number;
  /** Above every id that any of its versions has had. */
  nextFeatureId: number;
  createdAt: string;
  trashedAt: string | null;
}

/** Never changed once written. */
export interface VersionRow {
  id: string;
  layerId: string;
  number: number;
  cause: LayerVersion["cause"];
  /** The import that gave its base. */
  importId: string | null;
  baseId: string;
  /** The last edit since the base. Each names the one before it. */
  editId: string | null;
  placement: Json<Placement | null>;
  steps: Json<Step[]>;
  coordinates: LayerVersion["coordinates"];
  count: number;
  bounds: Json<Bounds | null>;
  footprint: Json<Bounds | null>;
  createdBy: string;
  createdAt: string;
}

export interface EditRow {
  id: string;
  layerId: string;
  clientId: string;
  /** The version that its author saw. */
  startVersionId: string;
  previousId: string | null;
  changes: Json<Change[]>;
  createdBy: string;
  createdAt: string;
}

type Tables = {
  layers: LayerRow;
  layerVersions: VersionRow;
  layerEdits: EditRow;
  /** Ids below `firstFeatureId` belong to the layer's earlier bases. */
  layerBases: BlobRef & { id: string; layerId: string; firstFeatureId: number };
  /** A cache: without a row, the client builds the index itself. */
  spatialIndexes: BlobRef & { id: string; layerId: string; cacheKey: string; createdAt: string };
};

export const tables = (db: Db) => db.withTables<Tables>();
