import { manages, reaches } from "#core/contract/roles.ts";
import type { Role } from "#core/contract/schemas/accounts.ts";
import type { GrantedRole, Member } from "#core/contract/schemas/groups.ts";
import { disabledAmong, enabledUser, namesOf } from "#server/accounts/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import type { EventBus } from "#server/platform/events.ts";
import { type Route, spaceRoute } from "#server/platform/http/route.ts";
import { selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { readGroupSpace, roleIn, selectMembers, setRole } from "#server/spaces/public.ts";
import { barFromInvitations, revokeInvitationsBy } from "./invitations.ts";
import { memberList } from "./member-list.ts";

async function withNames(db: Db, rows: Pick<Member, "userId" | "role" | "joinedAt">[]): Promise<Member[]> {
  const ids = rows.map(({ userId }) => userId);
  const [people, disabled] = [await namesOf(db, ids), await disabledAmong(db, ids)];
  return rows.map((row) => {
    const { name, email } = people.get(row.userId)!;
    return { ...row, name, email, disabled: disabled.has(row.userId) };
  });
}

export const membersOf = async (db: Db, groupId: string): Promise<Member[]> =>
  withNames(db, await selectMembers(db, groupId).execute());

type Target = { groupId: string; userId: string };

/** Both roles are read in the transaction, since either may have changed after the call was admitted. */
async function rolesOf({ db }: Tx, actorId: string, { groupId, userId }: Target): Promise<[Role, Role]> {
  const [actor, member] = [found(await roleIn(db, actorId, groupId)), await roleIn(db, userId, groupId)];
  if (!member) throw new ApiError("notAMember");
  if (!manages(actor, member)) throw new ApiError("memberNotBelow");
  return [actor, member];
}

export async function handOver(tx: Tx, events: EventBus, ownerId: string, { groupId, userId }: Target): Promise<void> {
  if (!(await enabledUser(tx.db, userId))) throw new ApiError("memberDisabled");
  await setRole(tx, events, groupId, ownerId, "admin");
  await setRole(tx, events, groupId, userId, "owner");
}

export function memberRoutes({ db, transact, events }: Platform): Route[] {
  const inBody = ({ body }: { body: { groupId: string } }) => readGroupSpace(db, body.groupId);
  const inQuery = ({ query }: { query: { groupId: string } }) => readGroupSpace(db, query.groupId);

  async function change(tx: Tx, { groupId, userId }: Target, role: GrantedRole | null): Promise<void> {
    if (!reaches(role, "admin")) await revokeInvitationsBy(tx, groupId, userId);
    await setRole(tx, events, groupId, userId, role);
  }

  const impose = (actorId: string, target: Target, role: GrantedRole | null) =>
    transact(async (tx) => {
      const [, before] = await rolesOf(tx, actorId, target);
      if (!reaches(role, before)) await barFromInvitations(tx, target.groupId, target.userId);
      await change(tx, target, role);
      return null;
    });

  return [
    spaceRoute("listMembers", inQuery, async ({ query }) => {
      const { items, total } = await selectPage(selectMembers(db, query.groupId), query);
      return { items: await withNames(db, items), total };
    }),
    spaceRoute("exportMembers", inQuery, async ({ subject, language }) =>
      memberList(subject.name, await membersOf(db, subject.spaceId), language),
    ),
    spaceRoute("updateMember", inBody, ({ user, body }) => impose(user.id, body, body.role)),
    spaceRoute("removeMember", inBody, ({ user, body }) => impose(user.id, body, null)),
    spaceRoute("leaveGroup", inBody, ({ user, body: { groupId } }) =>
      transact(async (tx) => {
        if ((await roleIn(tx.db, user.id, groupId)) === "owner") throw new ApiError("ownerCannotLeave");
        await change(tx, { groupId, userId: user.id }, null);
        return null;
      }),
    ),
    spaceRoute("handOverGroup", inBody, ({ user, body }) =>
      transact(async (tx) => {
        const [actor] = await rolesOf(tx, user.id, body);
        if (actor !== "owner") throw new ApiError("forbidden");
        await handOver(tx, events, user.id, body);
        return null;
      }),
    ),
  ];
}
