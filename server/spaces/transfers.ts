import { reaches } from "#core/contract/roles.ts";
import type { Role } from "#core/contract/schemas/accounts.ts";
import type { EventBus } from "#server/platform/events.ts";
import type { Http } from "#server/platform/http/route.ts";

/** Cuts an upload or a download that is under way when its user loses the role that it was admitted with. */
export function cutOnLostAccess(events: EventBus, http: Http, userId: string, spaceId: string, least: Role): void {
  const { outgoing } = http.env;
  if (outgoing.destroyed) return;
  const unsubscribe = events.access.subscribe((change) => {
    if (change.userId === userId && change.spaceId === spaceId && !reaches(change.role, least)) outgoing.destroy();
  });
  outgoing.once("close", unsubscribe);
}
