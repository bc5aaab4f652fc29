import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Share } from "#core/contract/schemas/shares.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Db, Json } from "#server/platform/database/db.ts";

export interface Selection {
  layerIds: string[];
  /** The layers and the project's system as they were; null for a link that follows them. */
  frozen: { layers: Layer[]; system: CoordinateSystem | null } | null;
}

export interface ShareRow extends Pick<Share, "id" | "kind" | "subjectId" | "rights" | "expiresAt" | "createdAt"> {
  /** Kept as it is, since the list shows each link again. */
  token: string;
  spaceId: string;
  passwordHash: string | null;
  /** Null unless it is a project's. */
  selection: Json<Selection | null>;
  createdBy: string;
}

type Tables = {
  shares: ShareRow;
  /** A cache of layer versions as visitors get them. The id names the version and the form. */
  shareRenditions: BlobRef & { id: string; createdAt: string };
};

export const tables = (db: Db) => db.withTables<Tables>();

declare module "#server/platform/http/route.ts" {
  interface Link extends ShareRow {}
}
