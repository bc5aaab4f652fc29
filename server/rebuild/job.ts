import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RebuildRequest } from "#core/contract/schemas/photos.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { addDrawnLayer, findLayer, partsOfBase, versionOf } from "#server/layers/public.ts";
import { findTask } from "#server/photos/public.ts";
import type { JobKind } from "#server/platform/jobs/job-queue.ts";
import { findJob } from "#server/platform/jobs/job-rows.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { readProject } from "#server/projects/public.ts";
import { endRun, requestOf } from "#server/runs/public.ts";
import { findColmap } from "./find-colmap.ts";
import { findCloud } from "./find-cloud.ts";

export const REBUILD_JOB = "rebuild";
/** The cloud is named in the language of whoever asked. */
export type RebuildOrder = RebuildRequest & { cloudName: string };

const workFolderOf = ({ config }: Platform) => join(config.dataDirectory, "rebuilds");

export const rebuildJob = (platform: Platform): JobKind => ({
  name: REBUILD_JOB,
  // COLMAP has the whole of the limit, and the tying that follows has any job's.
  timeoutSeconds: platform.config.rebuild.timeoutSeconds + platform.config.jobs.timeoutSeconds,

  async run(job, { db, runTask }) {
    const { spaceId, createdBy } = job;
    const request = await requestOf<RebuildOrder>(db, job);
    const [task, program] = [await findTask(db, request.taskId), await findColmap(platform.config.rebuild)];
    if (task?.spaceId !== spaceId) throw new Refusal("rebuild.taskGone");
    if (!program) throw new Refusal("rebuild.noColmap");
    const { id, projectId } = task.layer;
    const [{ number, placement }, parts] = [versionOf(task.version), await partsOfBase(db, task.version.baseId)];
    const earlier = await findCloud(db, projectId, await runTask("readCloudOfTask", task.manifest));
    const cloud = { id: earlier?.id ?? randomUUID(), name: earlier?.name ?? request.cloudName };
    const { system = (await readProject(db, projectId)).system, control: points = [] } = request;
    const made = await runTask("rebuildTask", {
      parts,
      system: task.system,
      control: { points, system },
      colmap: {
        ...platform.config.rebuild,
        program,
        folder: join(workFolderOf(platform), `${job.id}.${randomUUID()}`),
      },
      cloud,
      madeAt: timestamp(),
    });
    const placed = (own: CoordinateSystem | null) =>
      isDeepStrictEqual(own, placement?.system) ? placement : own && ({ system: own, origin: "user" } as const);

    return async (tx) => {
      const now = await findLayer(tx.db, id);
      if (now?.projectId !== projectId || now.spaceId !== spaceId) throw new Refusal("rebuild.taskGone");
      if (now.versionNumber !== number) throw new Refusal("terrain.changedMeanwhile", { name: now.name });
      const common = { spaceId, projectId, createdBy };
      await addDrawnLayer(
        tx,
        { ...common, ...made.task, kind: "photos", name: now.name, placement: placed(made.system) },
        id,
      );
      const replaced = await findCloud(tx.db, projectId, cloud);
      const sparse = {
        ...common,
        ...made.cloud,
        kind: "cloud",
        name: cloud.name,
        placement: placed(made.grid),
      } as const;
      // If the earlier cloud has gone meanwhile, its id is still taken, and the new one is found by name.
      await addDrawnLayer(tx, sparse, replaced?.id ?? null, earlier ? undefined : cloud.id);
      await endRun(tx, job, { layerId: id, notes: made.notes });
    };
  },

  abandon: (tx, job, failure) => endRun(tx, job, { failure }),
});

/** A rebuild removes its own folder. This is for one that a power cut has left. */
export async function sweepWorkFolders(platform: Platform): Promise<void> {
  const folder = workFolderOf(platform);
  for (const name of await readdir(folder).catch(() => [])) {
    const job = await findJob(platform.db, name.split(".")[0]!);
    if (job?.status !== "running") await rm(join(folder, name), { recursive: true, force: true });
  }
}
