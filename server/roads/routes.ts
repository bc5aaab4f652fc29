import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { ROAD_ENDING } from "#core/survey/road/file-name.ts";
import { holderOf, type Release, rootFolderOf, trashItems, usesOf } from "#server/files/public.ts";
import { unbindLayer } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import { loadRoad } from "#server/platform/blobs/model-blobs.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { bindNewest, createRoad, renameRoad, saveRoad } from "./changes.ts";
import { exportRoad, findRoadExport, versionOfRoad } from "./export.ts";
import { redrawJob } from "./layers.ts";
import { findRoad, roadFiles, roadInfoOf } from "./roads.ts";

export function roadsDomain(platform: Platform, release: Release): Domain {
  const { db, transact, blobs } = platform;
  const named = ({ params }: { params: { id: string } }) => findRoad(db, params.id);
  const space = async ({ query }: { query: { spaceId: string } }) => query;

  return {
    routes: [
      spaceRoute("listRoads", space, async ({ query }) =>
        mapPage(await selectPage(roadFiles(db, query.spaceId), query), (file) => roadInfoOf(db, file)),
      ),
      spaceRoute(
        "createRoad",
        async ({ body }) => body,
        ({ body, user }) => createRoad(platform, body, user.id),
      ),
      spaceRoute("getRoad", named, async ({ subject, query }) => {
        const file = await versionOfRoad(db, subject, query.versionId);
        return { ...(await roadInfoOf(db, file)), road: await loadRoad(blobs, file) };
      }),
      spaceRoute("saveRoad", named, ({ subject, body, user }) => saveRoad(platform, subject.id, body, user.id)),
      spaceRoute("renameRoad", named, ({ subject, body, user }) =>
        transact((tx) => renameRoad(tx, subject.id, body.name, user.id)),
      ),
      spaceRoute("deleteRoad", named, ({ subject, query, user }) =>
        transact(async (tx) => {
          const uses = query.unbind === "true" ? await usesOf(tx.db, subject.id) : [];
          for (const { layerId } of uses) await unbindLayer(tx, layerId, user.id, release);
          await trashItems(tx, [subject.id], user.id);
          return null;
        }),
      ),
      spaceRoute(
        "bindRoad",
        ({ body }) => findRoad(db, body.roadId),
        async ({ subject, body: { projectId, bound }, user }) => {
          if (bound) await bindNewest(platform, subject, projectId, user.id);
          else
            await transact(async (tx) => {
              for (const { id, layerId } of await usesOf(tx.db, subject.id))
                if (id === projectId) await unbindLayer(tx, layerId, user.id, release);
            });
          return roadInfoOf(db, found(await findRoad(db, subject.id)));
        },
      ),
      spaceRoute("countRoads", space, async ({ query: { spaceId, projectId } }) => {
        const uses = await Promise.all((await roadFiles(db, spaceId).execute()).map(({ id }) => usesOf(db, id)));
        return {
          count: uses.length,
          used: uses.filter((each) => each.some(({ id }) => id === (projectId ?? id))).length,
        };
      }),
      spaceRoute("judgeRoad", space, async ({ query: { spaceId, name, roadId } }) => {
        const road = roadId
          ? found(await roadFiles(db, spaceId).where("files.id", "=", roadId).executeTakeFirst())
          : undefined;
        const folderId = road?.folderId ?? (await rootFolderOf({ db }, spaceId, FOLDER_TYPES.road)).id;
        const holder = name?.trim() ? await holderOf(db, folderId, name.trim() + ROAD_ENDING) : undefined;
        const projects = road ? await usesOf(db, road.id) : [];
        return { nameTaken: holder !== undefined && holder.id !== roadId, useCount: projects.length, projects };
      }),
      spaceRoute("exportRoad", named, ({ subject, body, language, user }) =>
        exportRoad(platform, subject, body, { language, userId: user.id }),
      ),
    ],
    jobs: [redrawJob],
    contents: { "road-export": (id) => findRoadExport(db, id) },
  };
}
