import type { Db, Transact, Tx } from "#server/platform/database/db.ts";
import { DAY, timestamp } from "#server/platform/time.ts";
import type { BlobRef, BlobStore } from "./blob-store.ts";

/** Bytes are written before the rows that refer to them, and may still be read just after the last is gone. */
const GRACE = DAY;

type Tables = {
  blobs: BlobRef & { releasedAt: string | null };
  blobReferences: { sha256: string; ownerId: string };
};

const tables = (db: Db) => db.withTables<Tables>();

/** Keeps a blob for as long as the row `ownerId` needs it. */
export async function retainBlob({ db, blobs }: Tx, { sha256, size }: BlobRef, ownerId: string): Promise<void> {
  await tables(db)
    .insertInto("blobs")
    .values({ sha256, size, releasedAt: null })
    .onConflict((conflict) => conflict.column("sha256").doUpdateSet({ releasedAt: null }))
    .execute();
  // Collection also works in a transaction, so it has either been already or will see the reference.
  if (!(await blobs.secure(sha256))) throw new Error(`Blob ${sha256} is not in the store`);
  await tables(db)
    .insertInto("blobReferences")
    .values({ sha256, ownerId })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function releaseBlobs({ db }: Tx, ownerId: string): Promise<void> {
  const owned = tables(db).selectFrom("blobReferences").select("sha256").where("ownerId", "=", ownerId);
  await tables(db).updateTable("blobs").set({ releasedAt: timestamp() }).where("sha256", "in", owned).execute();
  await tables(db).deleteFrom("blobReferences").where("ownerId", "=", ownerId).execute();
}

/** Every blob that something needs. */
export const referencedBlobs = (db: Db): Promise<BlobRef[]> =>
  tables(db)
    .selectFrom("blobs")
    .select(["sha256", "size"])
    .where("sha256", "in", tables(db).selectFrom("blobReferences").select("sha256"))
    .execute();

async function isReferenced(db: Db, sha256: string): Promise<boolean> {
  const references = tables(db).selectFrom("blobReferences").select("ownerId").where("sha256", "=", sha256);
  return (await references.limit(1).executeTakeFirst()) !== undefined;
}

export async function collectBlobs(platform: { db: Db; blobs: BlobStore; transact: Transact }): Promise<void> {
  const cutoff = new Date(Date.now() - GRACE);
  await platform.blobs.removeDrafts(cutoff);
  const needed = new Set((await referencedBlobs(platform.db)).map(({ sha256 }) => sha256));
  for await (const sha256 of platform.blobs.list()) {
    if (needed.has(sha256)) continue;
    await platform.transact(async ({ db, blobs }) => {
      const row = await tables(db).selectFrom("blobs").selectAll().where("sha256", "=", sha256).executeTakeFirst();
      const storedAt = await blobs.storedAt(sha256);
      const recent = (storedAt && storedAt > cutoff) || (row?.releasedAt && new Date(row.releasedAt) > cutoff);
      if (recent || (await isReferenced(db, sha256))) return;
      await tables(db).deleteFrom("blobs").where("sha256", "=", sha256).execute();
      await blobs.remove(sha256, cutoff);
    });
  }
}
