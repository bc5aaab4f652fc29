import { recordActivity } from "#server/activity/public.ts";
import type { Release } from "#server/files/public.ts";
import { found } from "#server/platform/api-error.ts";
import { fromJson, toJson } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder, ifProjectLives } from "#server/projects/public.ts";
import { describeContent, layerContents } from "./content.ts";
import { createLayer } from "./create.ts";
import { editLayer } from "./edit.ts";
import { changesOfVersion, checkNoneSince, historyOf, lastChangesOf } from "./history.ts";
import { findLayer, layerOf, liveLayers, readLayerRow, selectVersions, updateLayer, versionOf } from "./layers.ts";
import { mergeIntoLayer } from "./merge.ts";
import { startMeasuring } from "./measuring.ts";
import { placeLayer, setUpLayer } from "./revise.ts";
import { setSteps } from "./set-steps.ts";
import { removeLayer, restoreLayer, trashLayer, unbindLayer } from "./trash.ts";
import { findVersion, restoreVersion } from "./versions.ts";

export function layersDomain(platform: Platform, release: Release): Domain {
  const { db, transact } = platform;
  const named = ({ params }: { params: { id: string } }) => findLayer(db, params.id);

  return {
    routes: [
      spaceRoute(
        "listLayers",
        ({ query }) => findProjectFolder(db, query.projectId),
        async ({ query }) => {
          const layers = liveLayers(db, query.projectId).selectAll().orderBy("createdAt").orderBy("id");
          return mapPage(await selectPage(layers, query), (row) => layerOf(db, row));
        },
      ),
      spaceRoute(
        "createLayer",
        ({ body }) => findProjectFolder(db, body.projectId),
        ({ subject, body, user }) => createLayer(platform, subject.spaceId, body, user.id),
      ),
      spaceRoute("setUpLayer", named, ({ subject, body, user }) => setUpLayer(platform, subject.id, body, user.id)),
      spaceRoute("updateLayer", named, ({ subject: { id, projectId }, body, user: { id: userId } }) =>
        transact(async (tx) => {
          const { name, style } = found(await findLayer(tx.db, id));
          if (body.name !== undefined && body.name !== name) {
            await recordActivity(tx, { projectId, userId, action: "renamed", subject: body.name, detail: name });
          }
          return updateLayer(tx, id, { name: body.name ?? name, style: toJson({ ...fromJson(style), ...body.style }) });
        }),
      ),
      spaceRoute("deleteLayer", named, async ({ subject, user }) => {
        await transact((tx) =>
          subject.kind === "road" ? unbindLayer(tx, subject.id, user.id, release) : trashLayer(tx, subject, user.id),
        );
        return null;
      }),
      spaceRoute(
        "restoreLayer",
        async ({ params }) => ifProjectLives(db, await readLayerRow(db, params.id)),
        ({ subject, user }) => transact((tx) => restoreLayer(tx, subject, user.id)),
      ),
      spaceRoute("placeLayer", named, ({ subject, body, user }) =>
        placeLayer(platform, subject.id, body.system, user.id),
      ),
      spaceRoute("setSteps", named, ({ subject, body, user }) => setSteps(platform, subject.id, body, user.id)),
      spaceRoute("editLayer", named, ({ subject, body, user }) => editLayer(platform, subject.id, body, user.id)),
      spaceRoute("mergeIntoLayer", named, ({ subject, body, user }) =>
        mergeIntoLayer(platform, subject.id, body, user.id),
      ),
      spaceRoute("getLastChanges", named, ({ subject, body }) =>
        transact((tx) => lastChangesOf(tx, subject, body.featureIds)),
      ),
      spaceRoute("listLayerHistory", named, ({ subject, query }) => historyOf(db, subject.id, query)),
      spaceRoute(
        "getVersionChanges",
        ({ params }) => findVersion(db, params.id),
        ({ subject, query }) => changesOfVersion(platform, subject.version, query),
      ),
      spaceRoute("listLayerVersions", named, async ({ subject, query }) => {
        const versions = selectVersions(db).where("layerId", "=", subject.id);
        return mapPage(await selectPage(versions.orderBy("number", "desc"), query), versionOf);
      }),
      spaceRoute(
        "restoreLayerVersion",
        ({ params }) => findVersion(db, params.id),
        ({ subject: { layer, version }, query: { unlessOthersAfter }, user }) =>
          transact(async (tx) => {
            if (unlessOthersAfter !== undefined) await checkNoneSince(tx.db, layer.id, unlessOthersAfter, user.id);
            return restoreVersion(tx, version, user.id);
          }),
      ),
      spaceRoute(
        "getLayerContent",
        ({ params }) => findVersion(db, params.id),
        ({ subject, query, user }) => describeContent(platform, subject.version, query, user.id),
      ),
    ],
    ...startMeasuring(platform),
    letGo: { layer: removeLayer },
    contents: layerContents(db),
  };
}
