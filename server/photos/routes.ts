import { checkSystem } from "#core/geodesy/transform.ts";
import { groupBy } from "#core/survey/group-by.ts";
import { fitName } from "#server/files/public.ts";
import { findLayer, findVersion, partsOfBase, readPart, trashLayer } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import { pageFrom } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder, readProject } from "#server/projects/public.ts";
import { findRun, runOf } from "#server/runs/public.ts";
import { inputsOf } from "./inputs.ts";
import { photosJob, startPhotoRun } from "./job.ts";
import { createListing, dayOf } from "./listing.ts";
import { addPoint, deletePoint, measure, pointsOf } from "./points.ts";
import { sourcesOf } from "./sources.ts";
import { findTask } from "./stored-task.ts";

const zipNameOf = ({ name }: { name: string }) => `${fitName(name)}.zip`;

export function photosDomain(platform: Platform): Domain {
  const { db, transact, jobs, tasks, addresses } = platform;
  const { digestOf, tasksOf } = createListing(platform);
  const projectAsked = ({ query }: { query: { projectId: string } }) => findProjectFolder(db, query.projectId);
  const taskAsked = ({ query }: { query: { taskId: string } }) => findTask(db, query.taskId);
  const taskSent = ({ body }: { body: { taskId: string } }) => findTask(db, body.taskId);

  return {
    routes: [
      spaceRoute("listPhotoTasks", projectAsked, async ({ query }) => {
        const { from = "0", to = "9" } = query;
        const all = await tasksOf(query.projectId);
        return pageFrom(
          all.filter((task) => dayOf(task) >= from && dayOf(task) <= to),
          query,
        );
      }),
      spaceRoute("listPhotoDays", projectAsked, async ({ query }) => ({
        days: [...groupBy(await tasksOf(query.projectId), dayOf)].map(([day, own]) => ({
          day,
          tasks: own.length,
          photos: own.reduce((sum, { photos }) => sum + photos, 0),
        })),
      })),
      spaceRoute("listPhotoSources", projectAsked, ({ query }) => sourcesOf(platform, query.projectId)),
      spaceRoute(
        "importPhotos",
        ({ body }) => findProjectFolder(db, body.projectId),
        async ({ subject, body, user }) => {
          if (body.system) checkSystem(body.system);
          await inputsOf(db, body);
          return transact((tx) => startPhotoRun(tx, jobs, body, subject.spaceId, user.id));
        },
      ),
      spaceRoute(
        "getPhotoRun",
        ({ params }) => findRun(db, params.id),
        ({ subject }) => runOf(subject),
      ),
      spaceRoute("getImageUrl", taskAsked, async ({ subject: { version, manifest }, query, user }) => {
        const { shown } = found((await digestOf(manifest)).parts.get(query.photo));
        return addresses.sign({ kind: "task-photo", id: `${version.id} ${shown}`, userId: user.id });
      }),
      spaceRoute(
        "downloadPhotoTask",
        ({ params }) => findTask(db, params.id),
        async ({ subject: { layer, version, manifest, system }, user }) => {
          // Nothing refers to the table, so it is collected a day later, long after its address has expired.
          const id = JSON.stringify([version.id, await tasks.runForRequest("writePoseTable", { manifest, system })]);
          return { url: addresses.sign({ kind: "task-zip", id, userId: user.id }).url, fileName: zipNameOf(layer) };
        },
      ),
      spaceRoute("deletePhotoTask", taskSent, async ({ subject, user }) => {
        await transact((tx) => trashLayer(tx, subject.layer, user.id));
        return null;
      }),
      spaceRoute("listImagePoints", taskAsked, async ({ subject: { layer, manifest }, query }) =>
        pageFrom(await pointsOf(platform, layer.projectId, await digestOf(manifest)), query),
      ),
      spaceRoute("extractAltitude", taskSent, async ({ subject, body }) => {
        const { system } = await readProject(db, subject.layer.projectId);
        return (await measure(platform, subject, body, { project: system })).point;
      }),
      spaceRoute("addImagePoint", taskSent, ({ subject, body, user }) => addPoint(platform, subject, body, user.id)),
      spaceRoute(
        "deleteImagePoint",
        ({ query }) => findLayer(db, query.layerId),
        ({ query, user }) => deletePoint(platform, query.layerId, query.id, user.id).then(() => null),
      ),
    ],
    jobs: [photosJob],
    contents: {
      async "task-photo"(claimed) {
        const [versionId, name] = claimed.split(" ") as [string, string];
        const task = await findVersion(db, versionId);
        const blob = task && (await readPart(db, task.version.baseId, name));
        return blob && { spaceId: task.spaceId, blob, fileName: `${name}.jpg`, inline: true };
      },
      async "task-zip"(claimed) {
        const [versionId, table] = JSON.parse(claimed) as [string, BlobRef];
        const task = await findVersion(db, versionId);
        if (!task) return undefined;
        const { baseId, createdAt: modifiedAt } = task.version;
        async function listItems() {
          const parts = await partsOfBase(db, baseId);
          const photos = [...(await digestOf(parts.manifest!)).parts].flatMap(([name, { original }]) =>
            parts[original] ? { path: fitName(name), blob: parts[original], modifiedAt } : [],
          );
          return [{ path: "poses.csv", blob: table, modifiedAt }, ...photos];
        }
        return { spaceId: task.spaceId, fileName: zipNameOf(task.layer), listItems };
      },
    },
  };
}
