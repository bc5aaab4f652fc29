import type { ValidInput } from "#core/contract/endpoints.ts";
import type { Allowance } from "#core/contract/schemas/orders.ts";
import type { Account } from "#core/contract/schemas/users.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { EventBus } from "#server/platform/events.ts";
import { type Page, pageFrom } from "#server/platform/paging.ts";
import { timestamp } from "#server/platform/time.ts";
import { allowanceOf, personalSpacesOf, setQuota, spaceIdsOf } from "#server/spaces/public.ts";
import { hasAdministrator, selectUsers } from "./directory.ts";
import { endSessions, voidResetLinks } from "./passwords.ts";
import { tables } from "./tables.ts";

type UserRow = Awaited<ReturnType<ReturnType<typeof selectUsers>["executeTakeFirstOrThrow"]>>;

/** `fallback` is the configured default quota. */
async function accountsOf(db: Db, users: UserRow[], fallback: number | null): Promise<(Account & Allowance)[]> {
  const ids = users.map(({ id }) => id);
  const spaces = await personalSpacesOf(db, ids);
  const accounts = users.map(async ({ id, name, email, createdAt, administratorId, disabledAt }) => {
    const space = spaces.get(id);
    const { usedBytes = 0, quotaBytes = null } = space ?? {};
    const allowed = space ? await allowanceOf(db, space, fallback) : { allowedBytes: null, planName: null };
    const flags = { administrator: administratorId !== null, disabled: disabledAt !== null };
    return { id, name, email, ...flags, usedBytes, quotaBytes, ...allowed, createdAt };
  });
  return Promise.all(accounts);
}

export async function readAccount(db: Db, id: string, fallback: number | null): Promise<Account> {
  return found((await accountsOf(db, await selectUsers(db).where("id", "=", id).execute(), fallback))[0]);
}

/** Searched and sorted here, because SQLite knows the letter case of ASCII alone. */
export async function listAccounts(
  db: Db,
  query: ValidInput<"listAccounts">["query"],
  fallback: number | null,
): Promise<Page<Account>> {
  const wanted = searchKeyOf(query.search.trim());
  const users = (await selectUsers(db).orderBy("email").execute())
    .filter(({ name, email }) => searchKeyOf(`${name} ${email}`).includes(wanted))
    .toSorted((a, b) => a.name.localeCompare(b.name, "en"));
  const { items, total } = pageFrom(users, query);
  return { items: await accountsOf(db, items, fallback), total };
}

async function disable(tx: Tx, events: EventBus, userId: string): Promise<void> {
  await endSessions(tx.db, userId);
  await voidResetLinks(tx.db, userId);
  // Cuts the transfers and live events that are under way.
  for (const spaceId of await spaceIdsOf(tx.db, userId)) {
    tx.afterCommit(() => events.access.publish({ userId, spaceId, role: null }));
  }
}

export async function updateAccount(
  tx: Tx,
  events: EventBus,
  userId: string,
  { disabled, administrator, quotaBytes }: ValidInput<"updateAccount">["body"],
  fallback: number | null,
): Promise<Account> {
  const db = tables(tx.db);
  const before = await readAccount(tx.db, userId, fallback);
  if (disabled === !before.disabled) {
    const disabledAt = disabled ? timestamp() : null;
    await db.updateTable("user").set({ disabledAt }).where("id", "=", userId).execute();
    if (disabled) await disable(tx, events, userId);
  }
  if (administrator === !before.administrator) {
    if (administrator) await db.insertInto("administrators").values({ userId }).execute();
    else await db.deleteFrom("administrators").where("userId", "=", userId).execute();
  }
  if (!(await hasAdministrator(tx.db))) throw new ApiError("lastAdministrator");
  if (quotaBytes !== undefined) {
    await setQuota(tx, found((await personalSpacesOf(tx.db, [userId])).get(userId)).id, quotaBytes);
  }
  return readAccount(tx.db, userId, fallback);
}
