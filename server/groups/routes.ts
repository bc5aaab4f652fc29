import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute, userRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestampAgo } from "#server/platform/time.ts";
import { dropSpace, readGroupSpace, renameSpace, setDeleted, spacesDeletedBefore } from "#server/spaces/public.ts";
import type { Purger } from "#server/trash/public.ts";
import { administrationRoutes } from "./administration.ts";
import { createGroup, groupIdsOf, KEPT_DELETED, listGroups, readGroup } from "./groups.ts";
import { createInvitation, dropInvitations, invitationOf, revokeInvitation, selectInvitations } from "./invitations.ts";
import { joiningRoutes } from "./joining.ts";
import { memberRoutes } from "./members.ts";

export function groupsDomain(platform: Platform, purger: Purger): Domain {
  const { db, transact, events, config } = platform;
  const inPath = ({ params }: { params: { id: string } }) => readGroupSpace(db, params.id);

  async function sweep(): Promise<void> {
    for (const id of await spacesDeletedBefore(db, timestampAgo(KEPT_DELETED))) {
      await transact(async (tx) => {
        // Its owner may have restored it while an earlier group was being purged.
        if (!(await readGroupSpace(tx.db, id))?.deletedAt) return;
        await purger.purgeSpace(tx, id);
        await dropSpace(tx, id);
      });
    }
  }

  return {
    sweep,
    letGo: { space: dropInvitations },
    routes: [
      ...administrationRoutes(platform),
      ...joiningRoutes(platform),
      ...memberRoutes(platform),
      userRoute("listGroups", ({ user, query }) => listGroups(db, user.id, query)),
      userRoute("listGroupIds", ({ user }) => groupIdsOf(db, user.id)),
      userRoute("createGroup", ({ user, body }) => transact((tx) => createGroup(tx, events, user.id, body.name))),
      spaceRoute("getGroup", inPath, ({ user, params }) => readGroup(db, user.id, params.id)),
      spaceRoute("updateGroup", inPath, async ({ user, params, body }) => {
        await transact((tx) => renameSpace(tx, params.id, body.name));
        return readGroup(db, user.id, params.id);
      }),
      spaceRoute("deleteGroup", inPath, async ({ params }) => {
        await transact((tx) => setDeleted(tx, events, params.id, true));
        return null;
      }),
      spaceRoute(
        "restoreGroup",
        async (call) => {
          const group = await inPath(call);
          return group && { ...group, evenDeleted: true };
        },
        async ({ user, params }) => {
          await transact((tx) => setDeleted(tx, events, params.id, false));
          return readGroup(db, user.id, params.id);
        },
      ),
      spaceRoute(
        "listInvitations",
        ({ query }) => readGroupSpace(db, query.groupId),
        async ({ query }) => {
          const newestFirst = selectInvitations(db).where("spaceId", "=", query.groupId).orderBy("createdAt", "desc");
          return mapPage(await selectPage(newestFirst, query), (row) => invitationOf(db, row, config));
        },
      ),
      spaceRoute(
        "createInvitation",
        ({ body }) => readGroupSpace(db, body.groupId),
        async ({ user, body: { groupId, role, days = null } }) => {
          const row = await transact((tx) =>
            createInvitation(tx, { spaceId: groupId, role, createdBy: user.id }, days),
          );
          return invitationOf(db, row, config);
        },
      ),
      spaceRoute(
        "revokeInvitation",
        ({ params }) => selectInvitations(db).where("id", "=", params.id).executeTakeFirst(),
        async ({ subject }) => {
          await transact((tx) => revokeInvitation(tx, subject));
          return null;
        },
      ),
    ],
  };
}
