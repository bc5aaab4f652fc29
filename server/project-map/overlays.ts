import { filesEndingIn } from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { LetGo } from "#server/platform/domain.ts";
import { type Route, spaceRoute } from "#server/platform/http/route.ts";
import { selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";

const tables = (db: Db) => db.withTables<{ kmlOverlays: { projectId: string; fileId: string } }>();
const kmlFiles = (db: Db, spaceId: string) => filesEndingIn(db, spaceId, [".kml", ".kmz"]);

export function overlayRoutes({ db, transact }: Platform): Route[] {
  return [
    spaceRoute(
      "listKmlOverlays",
      ({ query }) => findProjectFolder(db, query.projectId),
      async ({ subject, query }) => {
        const chosen = tables(db).selectFrom("kmlOverlays").select("fileId").where("projectId", "=", subject.id);
        const all = kmlFiles(db, subject.spaceId);
        const asked = query.chosen ? all.where("files.id", query.chosen === "true" ? "in" : "not in", chosen) : all;
        const [{ items, total }, rows] = await Promise.all([selectPage(asked, query), chosen.execute()]);
        const ids = new Set(rows.map(({ fileId }) => fileId));
        const infos = items.map(({ spaceId: _space, projectId: _project, ...file }) => file);
        return { items: infos.map((file) => ({ ...file, chosen: ids.has(file.id) })), total };
      },
    ),
    spaceRoute(
      "chooseKmlOverlay",
      ({ body }) => findProjectFolder(db, body.projectId),
      ({ subject: { spaceId }, body: { projectId, fileId, chosen } }) =>
        transact(async (tx) => {
          const overlays = tables(tx.db);
          await overlays
            .deleteFrom("kmlOverlays")
            .where("projectId", "=", projectId)
            .where("fileId", "=", fileId)
            .execute();
          if (chosen) {
            found(await kmlFiles(tx.db, spaceId).where("files.id", "=", fileId).executeTakeFirst());
            await overlays.insertInto("kmlOverlays").values({ projectId, fileId }).execute();
          }
          tx.announce({ subject: "project", id: projectId, spaceId, projectId });
          return null;
        }),
    ),
  ];
}

export const dropOverlays: LetGo = {
  project: (tx, id) => tables(tx.db).deleteFrom("kmlOverlays").where("projectId", "=", id).execute(),
  file: (tx, id) => tables(tx.db).deleteFrom("kmlOverlays").where("fileId", "=", id).execute(),
};
