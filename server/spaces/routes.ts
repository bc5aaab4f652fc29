import type { Domain } from "#server/platform/domain.ts";
import { userRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { limitsOf } from "./limits.ts";
import { liveEvents } from "./live-events.ts";
import { standingRoutes } from "./standing.ts";
import { tables } from "./tables.ts";

export function spacesDomain(platform: Platform): Domain {
  const { db, config } = platform;
  return {
    ...liveEvents(platform),
    routes: [
      ...standingRoutes(platform),
      userRoute("listSpaces", async ({ user, query }) => {
        const spaces = tables(db)
          .selectFrom("spaces")
          .innerJoin("members", "members.spaceId", "spaces.id")
          .select(["id", "kind", "name", "role", "usedBytes", "reservedBytes", "quotaBytes"])
          .where("userId", "=", user.id)
          .where("deletedAt", "is", null)
          .orderBy("kind", "desc")
          .orderBy("members.createdAt");
        return mapPage(await selectPage(spaces, query), async (space) => ({
          ...space,
          quotaBytes: (await limitsOf(db, space, config.defaultQuotaBytes)).quotaBytes,
        }));
      }),
    ],
  };
}
