import { plainCode } from "#core/contract/invitation-code.ts";
import type { InvitationPreview } from "#core/contract/schemas/groups.ts";
import { enabledUser, namesOf } from "#server/accounts/public.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import type { Db } from "#server/platform/database/db.ts";
import { type Http, type Route, userRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { checkRoomToJoin, readGroupSpace, roleIn, setRole } from "#server/spaces/public.ts";
import { readGroup } from "./groups.ts";
import { hasExpired, isBarred, selectInvitations } from "./invitations.ts";
import { tables } from "./tables.ts";

/** An office shares one address, so this is more than one account gets. */
const GUESSES_PER_ADDRESS = 50;

export function joiningRoutes({ db: database, transact, events, config }: Platform): Route[] {
  const [byUser, byAddress] = [new Attempts(), new Attempts(GUESSES_PER_ADDRESS)];

  async function offerOf(db: Db, http: Http, userId: string, typed: string) {
    const address = callerOf(http, config);
    byUser.begin(userId);
    byAddress.begin(address);
    const invitation = await selectInvitations(db).where("code", "=", plainCode(typed)).executeTakeFirst();
    const group = invitation && (await readGroupSpace(db, invitation.spaceId));
    if (!invitation || !group || group.deletedAt) throw new ApiError("invitationUnknown");
    // Only this attempt: anyone can make a right code of their own, and it must not clear their wrong ones.
    byUser.refund(userId);
    byAddress.refund(address);

    if (!(await enabledUser(db, invitation.createdBy))) throw new ApiError("invitationSuspended");
    const held = await roleIn(db, userId, group.spaceId);
    if (!held && hasExpired(invitation)) throw new ApiError("invitationExpired");
    if (!held && (await isBarred(db, invitation, userId))) throw new ApiError("invitationBarred");
    return { invitation, group, held };
  }

  return [
    userRoute("previewInvitation", async ({ http, user, body }): Promise<InvitationPreview> => {
      const { invitation, group, held } = await offerOf(database, http, user.id, body.code);
      const inviter = (await namesOf(database, [invitation.createdBy])).get(invitation.createdBy);
      return {
        groupId: group.spaceId,
        groupName: group.name,
        invitedBy: inviter?.name ?? "",
        role: held ?? invitation.role,
        joined: held !== null,
      };
    }),
    userRoute("joinGroup", ({ http, user, body }) =>
      transact(async (tx) => {
        const { invitation, held } = await offerOf(tx.db, http, user.id, body.code);
        const { id, spaceId, role, uses } = invitation;
        if (!held) {
          await checkRoomToJoin(tx, spaceId);
          await setRole(tx, events, spaceId, user.id, role);
          await tables(tx.db)
            .updateTable("invitations")
            .set({ uses: uses + 1 })
            .where("id", "=", id)
            .execute();
        }
        return readGroup(tx.db, user.id, spaceId);
      }),
    ),
  ];
}
