import type { Language } from "#core/contract/languages.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { layerOf } from "#server/layers/public.ts";
import { findTask } from "#server/photos/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute, userRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { runsSince, startRun, unendedRuns } from "#server/runs/public.ts";
import { findColmap } from "./find-colmap.ts";
import { REBUILD_JOB, rebuildJob, type RebuildOrder, sweepWorkFolders } from "./job.ts";
import { findCloud } from "./find-cloud.ts";

const CLOUD_WORDS: Record<Language, string> = {
  "en-US": "sparse cloud",
  "zh-CN": "稀疏点云",
  "ru-RU": "разреженное облако",
};

async function runningFor(db: Db, { id, spaceId }: { id: string; spaceId: string }) {
  const runs = await unendedRuns<RebuildOrder>(db, REBUILD_JOB, spaceId);
  return runs.find(({ request }) => request.taskId === id)?.run ?? null;
}

export function rebuildDomain(platform: Platform): Domain {
  const { db, transact, jobs, tasks, config } = platform;
  return {
    routes: [
      userRoute("getRebuildTools", async () => ({ hasColmap: (await findColmap(config.rebuild)) !== null })),
      spaceRoute(
        "rebuildPhotoTask",
        ({ body }) => findTask(db, body.taskId),
        async ({ subject: { layer }, body, user, language }) => {
          if (body.system) checkSystem(body.system);
          if (!(await findColmap(config.rebuild))) throw new Refusal("rebuild.noColmap");
          const cloudName = `${Array.from(layer.name).slice(0, 100).join("")} (${CLOUD_WORDS[language]})`;
          const request: RebuildOrder = { ...body, cloudName };
          // All rebuilds share one lane, or two of them would hold up every import for hours.
          const order = { kind: REBUILD_JOB, lane: REBUILD_JOB, request, spaceId: layer.spaceId, createdBy: user.id };
          return transact(async (tx) => (await runningFor(tx.db, layer)) ?? startRun(tx, jobs, order));
        },
      ),
      spaceRoute(
        "loadModel",
        ({ body }) => findTask(db, body.taskId),
        async ({ subject: { layer } }) => {
          // Before the layers, or a rebuild that ends meanwhile would show as neither running nor done.
          const rebuilding = await runningFor(db, layer);
          const { manifest } = found(await findTask(db, layer.id));
          const wanted = await tasks.runForRequest("readCloudOfTask", manifest);
          const cloud = await findCloud(db, layer.projectId, wanted);
          const task = await layerOf(db, layer);
          const since = await runsSince<RebuildOrder>(db, REBUILD_JOB, layer.spaceId, task.version.createdAt);
          return {
            task,
            failure: since.find(({ request }) => request.taskId === layer.id)?.run.failure ?? null,
            cloud: cloud ? await layerOf(db, cloud) : null,
            address: `/rtkmodel?project=${layer.projectId}&layer=${(cloud ?? layer).id}`,
            rebuilding,
          };
        },
      ),
    ],
    jobs: [rebuildJob(platform)],
    sweep: () => sweepWorkFolders(platform),
  };
}
