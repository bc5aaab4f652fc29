import { namesOf } from "#server/accounts/public.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { tables } from "./tables.ts";

export function activityDomain({ db }: Platform): Domain {
  return {
    routes: [
      spaceRoute(
        "listActivity",
        ({ params }) => findProjectFolder(db, params.id),
        async ({ subject, query }) => {
          const deeds = tables(db).selectFrom("activity").selectAll().where("projectId", "=", subject.id);
          const page = await selectPage(deeds.orderBy("createdAt", "desc"), query);
          const authors = await namesOf(
            db,
            page.items.map(({ userId }) => userId),
          );
          return mapPage(page, ({ projectId: _projectId, userId, ...deed }) => ({
            ...deed,
            author: authors.get(userId)?.name ?? "",
          }));
        },
      ),
    ],
    letGo: { project: (tx, id) => tables(tx.db).deleteFrom("activity").where("projectId", "=", id).execute() },
  };
}
