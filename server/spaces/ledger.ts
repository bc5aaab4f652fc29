import { formatSize } from "#core/contract/format-size.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { limitsOf } from "./limits.ts";
import { tables } from "./tables.ts";

export interface Usage {
  subjectId: string;
  spaceId: string;
  bytes: number;
}

type State = "reserved" | "used";

async function adjustTotal(tx: Tx, spaceId: string, state: State, bytes: number): Promise<void> {
  const total = `${state}Bytes` as const;
  await tables(tx.db)
    .updateTable("spaces")
    .set(total, (eb) => eb(total, "+", bytes))
    .where("id", "=", spaceId)
    .execute();
  tx.announce({ subject: "space", id: spaceId, spaceId, projectId: null });
}

export async function recordUsage(tx: Tx, state: State, usage: Usage): Promise<void> {
  await tables(tx.db)
    .insertInto("usageEntries")
    .values({ ...usage, state, createdAt: timestamp() })
    .execute();
  await adjustTotal(tx, usage.spaceId, state, usage.bytes);
}

export async function releaseUsage(tx: Tx, subjectId: string): Promise<void> {
  const removal = tables(tx.db).deleteFrom("usageEntries").where("subjectId", "=", subjectId);
  const entry = await removal.returningAll().executeTakeFirst();
  if (entry) await adjustTotal(tx, entry.spaceId, entry.state, -entry.bytes);
}

/** Infinity where there is no quota. */
export async function freeBytesOf(db: Db, spaceId: string, fallback: number | null): Promise<number> {
  const space = await tables(db).selectFrom("spaces").selectAll().where("id", "=", spaceId).executeTakeFirstOrThrow();
  const { quotaBytes } = await limitsOf(db, space, fallback);
  return Math.max(0, (quotaBytes ?? Infinity) - space.usedBytes - space.reservedBytes);
}

/** Refuses `bytes` more than the space has room for. Call it in the transaction that records them. */
export async function checkQuota({ db }: Tx, spaceId: string, bytes: number, fallback: number | null): Promise<void> {
  const free = await freeBytesOf(db, spaceId, fallback);
  if (bytes > free) throw new ApiError("quotaExceeded", { needed: formatSize(bytes), free: formatSize(free), spaceId });
}

/** Null gives the space the installation's default. What it already holds stays, even above the new quota. */
export async function setQuota(tx: Tx, spaceId: string, quotaBytes: number | null): Promise<void> {
  const update = tables(tx.db).updateTable("spaces").set({ quotaBytes }).where("id", "=", spaceId);
  found(await update.returning("id").executeTakeFirst());
  tx.announce({ subject: "space", id: spaceId, spaceId, projectId: null });
}
