import { createHash, randomUUID } from "node:crypto";
import { SPATIAL_INDEX_VERSION } from "#core/survey/spatial-index.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { releaseBlobs, retainBlob } from "#server/platform/blobs/references.ts";
import { type Db, fromJson, type Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { tables, type VersionRecord } from "./tables.ts";

/** The newest, and the one that an open page may still be fetching. */
const KEPT_PER_LAYER = 2;

function cacheKeyOf({ baseId, placement }: VersionRecord): string {
  const inputs = [SPATIAL_INDEX_VERSION, baseId, fromJson(placement)?.system ?? null];
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}

const indexes = (db: Db) => tables(db).selectFrom("spatialIndexes").selectAll();

export const readIndex = (db: Db, id: string) => indexes(db).where("id", "=", id).executeTakeFirst();

/** Of the version's base, under its placement. */
export function indexOf(db: Db, version: VersionRecord) {
  const own = indexes(db).where("layerId", "=", version.layerId);
  return own.where("cacheKey", "=", cacheKeyOf(version)).executeTakeFirst();
}

export async function keepIndex(tx: Tx, version: VersionRecord, blob: BlobRef): Promise<void> {
  const [id, layerId, cacheKey] = [randomUUID(), version.layerId, cacheKeyOf(version)];
  const earlier = await indexes(tx.db).where("layerId", "=", layerId).orderBy("createdAt", "desc").execute();
  for (const stale of earlier.filter((index, age) => index.cacheKey === cacheKey || age >= KEPT_PER_LAYER - 1)) {
    await tables(tx.db).deleteFrom("spatialIndexes").where("id", "=", stale.id).execute();
    await releaseBlobs(tx, stale.id);
  }
  await retainBlob(tx, blob, id);
  await tables(tx.db)
    .insertInto("spatialIndexes")
    .values({ id, layerId, cacheKey, ...blob, createdAt: timestamp() })
    .execute();
}
