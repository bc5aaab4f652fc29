import type { ManagedGroup } from "#core/contract/schemas/groups.ts";
import type { Allowance } from "#core/contract/schemas/orders.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import { administratorRoute, type Route } from "#server/platform/http/route.ts";
import { mapPage, pageFrom } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { allowanceOf, selectAllGroups, setQuota } from "#server/spaces/public.ts";
import { purgeTimeOf } from "./groups.ts";
import { handOver, membersOf } from "./members.ts";

type GroupRow = Omit<ManagedGroup, "members" | "purgeAt" | keyof Allowance> & { deletedAt: string | null };

/** Deleted groups are included: they still take room, and only an owner who can sign in can restore one. */
export function administrationRoutes({ db: database, transact, events, config }: Platform): Route[] {
  async function managedGroupOf(db: Db, { deletedAt, ...group }: GroupRow): Promise<ManagedGroup> {
    const allowed = await allowanceOf(db, group, config.defaultQuotaBytes);
    return { ...group, ...allowed, members: await membersOf(db, group.id), purgeAt: purgeTimeOf(deletedAt) };
  }

  async function readManagedGroup(db: Db, id: string): Promise<ManagedGroup> {
    return managedGroupOf(db, found(await selectAllGroups(db).where("id", "=", id).executeTakeFirst()));
  }

  return [
    administratorRoute("listManagedGroups", async ({ query: { search, page, pageSize } }) => {
      const wanted = searchKeyOf(search.trim());
      const groups = (await selectAllGroups(database).orderBy("createdAt").orderBy("id").execute())
        .filter(({ name }) => searchKeyOf(name).includes(wanted))
        .toSorted((a, b) => a.name.localeCompare(b.name, "en"));
      return mapPage(pageFrom(groups, { page, pageSize }), (row) => managedGroupOf(database, row));
    }),
    administratorRoute("updateManagedGroup", ({ params, body }) =>
      transact(async (tx) => {
        const group = await readManagedGroup(tx.db, params.id);
        await setQuota(tx, group.id, body.quotaBytes);
        return readManagedGroup(tx.db, group.id);
      }),
    ),
    administratorRoute("handOverManagedGroup", ({ params, body }) =>
      transact(async (tx) => {
        const { id, members } = await readManagedGroup(tx.db, params.id);
        const owner = found(members.find(({ role }) => role === "owner"));
        if (!owner.disabled) throw new ApiError("ownerNotDisabled");
        if (!members.some(({ userId }) => userId === body.userId)) throw new ApiError("notAMember");
        await handOver(tx, events, owner.userId, { groupId: id, userId: body.userId });
        return readManagedGroup(tx.db, id);
      }),
    ),
  ];
}
