import type { Allowance, Limits } from "#core/contract/schemas/orders.ts";
import { limitsUnder } from "#core/contract/terms.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { selectMembers } from "./members.ts";
import { holdSpace, readSpace } from "./spaces.ts";
import { tables } from "./tables.ts";
import { runningTerm } from "./terms.ts";

/** `quotaBytes` is the one that an administrator set for this space alone. */
type Holder = { id: string; quotaBytes: number | null };

/** As the administrator set them for every space. */
export async function readFreeLimits(db: Db): Promise<Limits> {
  const row = await tables(db).selectFrom("freeLimits").select(["quotaBytes", "memberLimit"]).executeTakeFirst();
  return row ?? { quotaBytes: null, memberLimit: null };
}

export async function setFreeLimits({ db }: Tx, limits: Limits): Promise<void> {
  await tables(db)
    .insertInto("freeLimits")
    .values({ id: 1, ...limits })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(limits))
    .execute();
}

/** What a space has without a plan. `fallback` is the configured default quota. */
export async function freeLimitsOf(db: Db, space: Holder, fallback: number | null): Promise<Limits> {
  const { quotaBytes, memberLimit } = await readFreeLimits(db);
  return { quotaBytes: space.quotaBytes ?? quotaBytes ?? fallback, memberLimit };
}

/** What holds now. Whatever enforces or shows a limit takes it from here. */
export async function limitsOf(db: Db, space: Holder, fallback: number | null) {
  const term = await runningTerm(db, space.id);
  return { ...limitsUnder(await freeLimitsOf(db, space, fallback), term), planName: term?.planName ?? null };
}

export async function allowanceOf(db: Db, space: Holder, fallback: number | null): Promise<Allowance> {
  const { quotaBytes, planName } = await limitsOf(db, space, fallback);
  return { allowedBytes: quotaBytes, planName };
}

/** Call it in the transaction that adds the member. Those who are in stay, however low the limit has fallen. */
export async function checkRoomToJoin(tx: Tx, spaceId: string): Promise<void> {
  await holdSpace(tx, spaceId);
  const { memberLimit } = await limitsOf(tx.db, found(await readSpace(tx.db, spaceId)), null);
  if (memberLimit === null) return;
  const members = await selectMembers(tx.db, spaceId).execute();
  if (members.length >= memberLimit) throw new ApiError("groupFull", { limit: memberLimit });
}
