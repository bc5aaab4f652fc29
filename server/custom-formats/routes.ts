import { randomUUID } from "node:crypto";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { fromJson, type Json, toJson } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { nameKeyOf } from "#server/platform/names.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";

type Tables = {
  customFormats: {
    id: string;
    spaceId: string;
    name: string;
    nameKey: string;
    layout: Json<TableLayout>;
    createdAt: string;
  };
};

export function customFormatsDomain(platform: Platform): Domain {
  const db = platform.db.withTables<Tables>();
  const formats = db.selectFrom("customFormats").select(["id", "spaceId", "name", "layout"]);
  const announce = (id: string, spaceId: string) =>
    platform.events.publish({ subject: "format", id, spaceId, projectId: null });

  return {
    routes: [
      spaceRoute(
        "addFormat",
        async ({ body }) => body,
        async ({ body: { spaceId, name, layout } }) => {
          const id = randomUUID();
          const { numInsertedOrUpdatedRows } = await db
            .insertInto("customFormats")
            .values({ id, spaceId, name, nameKey: nameKeyOf(name), layout: toJson(layout), createdAt: timestamp() })
            .onConflict((conflict) => conflict.doNothing())
            .executeTakeFirst();
          if (!numInsertedOrUpdatedRows) throw new ApiError("nameTaken", { name });
          announce(id, spaceId);
          return { id, spaceId, name, layout };
        },
      ),
      spaceRoute(
        "listFormats",
        async ({ query }) => query,
        async ({ query }) => {
          const page = await selectPage(formats.where("spaceId", "=", query.spaceId).orderBy("nameKey"), query);
          return mapPage(page, (row) => ({ ...row, layout: fromJson(row.layout) }));
        },
      ),
      spaceRoute(
        "deleteFormat",
        ({ params }) => formats.where("id", "=", params.id).executeTakeFirst(),
        async ({ subject: { id, spaceId } }) => {
          await db.deleteFrom("customFormats").where("id", "=", id).execute();
          announce(id, spaceId);
          return null;
        },
      ),
    ],
    letGo: {
      space: (tx, id) => tx.db.withTables<Tables>().deleteFrom("customFormats").where("spaceId", "=", id).execute(),
    },
  };
}
