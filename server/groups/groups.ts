import { type Group, GROUP_LIMITS } from "#core/contract/schemas/groups.ts";
import { createRootFolders } from "#server/files/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { EventBus } from "#server/platform/events.ts";
import { mapPage, type Page, type Paging, selectPage } from "#server/platform/paging.ts";
import { DAY } from "#server/platform/time.ts";
import { createSpace, personalSpacesOf, selectGroupsOf, setQuota, setRole } from "#server/spaces/public.ts";

export const KEPT_DELETED = GROUP_LIMITS.keptDeletedDays * DAY;

export const purgeTimeOf = (deletedAt: string | null): string | null =>
  deletedAt && new Date(Date.parse(deletedAt) + KEPT_DELETED).toISOString();

function groupOf({ deletedAt, ...group }: Omit<Group, "purgeAt"> & { deletedAt: string | null }): Group {
  return { ...group, purgeAt: purgeTimeOf(deletedAt) };
}

export async function readGroup(db: Db, userId: string, id: string): Promise<Group> {
  return groupOf(found(await selectGroupsOf(db, userId).where("id", "=", id).executeTakeFirst()));
}

export async function listGroups(db: Db, userId: string, paging: Paging): Promise<Page<Group>> {
  const shown = selectGroupsOf(db, userId).where((eb) => eb("deletedAt", "is", null).or("role", "=", "owner"));
  return mapPage(await selectPage(shown, paging), groupOf);
}

export async function groupIdsOf(db: Db, userId: string): Promise<string[]> {
  const groups = await selectGroupsOf(db, userId).where("deletedAt", "is", null).execute();
  return groups.map(({ id }) => id);
}

export async function createGroup(tx: Tx, events: EventBus, userId: string, name: string): Promise<Group> {
  // Each group has a quota of its own, so their number bounds what one account can store.
  const owned = await selectGroupsOf(tx.db, userId).where("role", "=", "owner").execute();
  if (owned.length >= GROUP_LIMITS.owned) throw new ApiError("tooManyGroups", { limit: GROUP_LIMITS.owned });
  const id = await createSpace(tx, "group", name);
  // Otherwise a new group would be a way round its maker's own quota.
  await setQuota(tx, id, found((await personalSpacesOf(tx.db, [userId])).get(userId)).quotaBytes);
  await setRole(tx, events, id, userId, "owner");
  await createRootFolders(tx, id, "group");
  return readGroup(tx.db, userId, id);
}
