import type { LayerStyle, LayerVersion, Tally } from "#core/contract/schemas/layers.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Change, LayerKind, LayerSetup, Placement, Step } from "#core/survey/layer.ts";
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

/** Never changed once written, except that its bounds and footprint are drawn in when it is measured. */
export interface VersionRecord {
  id: string;
  layerId: string;
  number: number;
  cause: LayerVersion["cause"];
  /** The import that gave its base. */
  importId: string | null;
  baseId: string;
  /** The last edit since the base. Each names the one before it. */
  editId: string | null;
  setupId: string | null;
  placement: Json<Placement | null>;
  steps: Json<Step[]>;
  coordinates: LayerVersion["coordinates"];
  count: number;
  bounds: Json<Bounds | null>;
  footprint: Json<Bounds | null>;
  /** 0 while the bounds and footprint hold every feature, but may be wider than they need be. */
  measured: number;
  createdBy: string;
  createdAt: string;
}

export interface VersionRow extends VersionRecord {
  setup: Json<LayerSetup> | null;
}

/** A feature that has been edited, as the newest version on its base has it. It can be made again from the edits. */
export interface EditedFeature {
  baseId: string;
  featureId: number;
  /** Null when a restore has put it back as the base has it. */
  editId: string | null;
  present: number;
  /** The version that last changed it. */
  versionNumber: number;
}

export interface EditRow {
  id: string;
  layerId: string;
  clientId: string;
  /** The version that its author saw. */
  startVersionId: string;
  previousId: string | null;
  changes: Json<Change[]>;
  /** Null for an edit from an archive, or from before data format 3. */
  tally: Json<Tally> | null;
  createdBy: string;
  createdAt: string;
}

type Tables = {
  layers: LayerRow;
  layerVersions: VersionRecord;
  layerSetups: { id: string; layerId: string; setup: Json<LayerSetup> };
  editedFeatures: EditedFeature;
  layerEdits: EditRow;
  /** Ids below `firstFeatureId` belong to the layer's earlier bases. `editedFeatures` is as of `followedEditId`. */
  layerBases: BlobRef & { id: string; layerId: string; firstFeatureId: number; followedEditId: string | null };
  /** A road's or a surface's own data, of which the base is a picture. */
  layerParts: BlobRef & { baseId: string; name: string };
  /** A cache: without a row, the client builds the index itself. */
  spatialIndexes: BlobRef & { id: string; layerId: string; cacheKey: string; createdAt: string };
};

export const tables = (db: Db) => db.withTables<Tables>();
