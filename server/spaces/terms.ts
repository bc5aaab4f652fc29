import type { Term } from "#core/contract/schemas/orders.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestampAgo } from "#server/platform/time.ts";
import { holdSpace } from "./spaces.ts";
import { tables } from "./tables.ts";

/** In the order of time. */
export const selectTerms = (db: Db, spaceId: string) =>
  tables(db)
    .selectFrom("spaceTerms")
    .select(["orderId", "planId", "planName", "quotaBytes", "memberLimit", "startsAt", "endsAt"])
    .where("spaceId", "=", spaceId)
    .orderBy("startsAt");

/**
 * By the clock alone, so that a term ends on time with no sweep. Terms lie end to end, so the first that has not ended
 * is running, even if the server that wrote it had a clock ahead of this one's.
 */
export const runningTerm = (db: Db, spaceId: string): Promise<Term | undefined> =>
  selectTerms(db, spaceId).where("endsAt", ">", timestampAgo(0)).limit(1).executeTakeFirst();

/** Does nothing to a space that is gone. */
export async function changeTerms(tx: Tx, spaceId: string, change: (terms: Term[], now: string) => Term[]) {
  if (!(await holdSpace(tx, spaceId))) return;
  const terms = change(await selectTerms(tx.db, spaceId).execute(), timestampAgo(0));
  await tables(tx.db).deleteFrom("spaceTerms").where("spaceId", "=", spaceId).execute();
  for (const term of terms) {
    await tables(tx.db)
      .insertInto("spaceTerms")
      .values({ ...term, spaceId })
      .execute();
  }
  tx.announce({ subject: "space", id: spaceId, spaceId, projectId: null });
}
