import type { Parts } from "#server/platform/blobs/model-blobs.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { tables } from "./tables.ts";

export async function partsOfBase(db: Db, baseId: string): Promise<Parts> {
  const rows = await tables(db).selectFrom("layerParts").selectAll().where("baseId", "=", baseId).execute();
  return Object.fromEntries(rows.map(({ name, sha256, size }) => [name, { sha256, size }]));
}

/** They are kept for as long as their base is. */
export async function keepParts(tx: Tx, baseId: string, parts: Parts): Promise<void> {
  for (const [name, { sha256, size }] of Object.entries(parts)) {
    await retainBlob(tx, { sha256, size }, baseId);
    await tables(tx.db).insertInto("layerParts").values({ baseId, name, sha256, size }).execute();
  }
}
