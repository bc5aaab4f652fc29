import { PHOTO_PART } from "#core/survey/photos/task.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Parts } from "#server/platform/blobs/model-blobs.ts";
import { retainBlob } from "#server/platform/blobs/references.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { tables } from "./tables.ts";

export async function partsOfBase(db: Db, baseId: string): Promise<Parts> {
  const rows = await tables(db).selectFrom("layerParts").selectAll().where("baseId", "=", baseId).execute();
  return Object.fromEntries(rows.map(({ name, sha256, size }) => [name, { sha256, size }]));
}

export function readPart(db: Db, baseId: string, name: string): Promise<BlobRef | undefined> {
  const parts = tables(db).selectFrom("layerParts").select(["sha256", "size"]);
  return parts.where("baseId", "=", baseId).where("name", "=", name).executeTakeFirst();
}

/** Those that come with a layer's content: all but a task's photos. */
export async function listedPartNames(db: Db, baseId: string): Promise<string[]> {
  const parts = tables(db).selectFrom("layerParts").select("name").where("baseId", "=", baseId);
  return (await parts.where("name", "not like", `${PHOTO_PART}%`).execute()).map(({ name }) => name);
}

/** They are kept for as long as their base is. */
export async function keepParts(tx: Tx, baseId: string, parts: Parts): Promise<void> {
  for (const [name, { sha256, size }] of Object.entries(parts)) {
    await retainBlob(tx, { sha256, size }, baseId);
    await tables(tx.db).insertInto("layerParts").values({ baseId, name, sha256, size }).execute();
  }
}
