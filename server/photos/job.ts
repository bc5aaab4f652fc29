import { randomUUID } from "node:crypto";
import type { TaskRequest } from "#core/contract/schemas/photos.ts";
import type { TerrainRun } from "#core/contract/schemas/terrain.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { addDrawnLayer, findLayer, summariseLayers } from "#server/layers/public.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { JobKind, JobQueue } from "#server/platform/jobs/job-queue.ts";
import { findProjectFolder, readProject } from "#server/projects/public.ts";
import { endRun, requestOf, startRun } from "#server/runs/public.ts";
import { inputsOf } from "./inputs.ts";

const PHOTOS_JOB = "photos";

/** What the request names is looked up when the job runs, so it may be stored in the same transaction. */
export const startPhotoRun = (
  tx: Tx,
  jobs: JobQueue,
  request: TaskRequest,
  spaceId: string,
  createdBy: string,
  lane?: string,
): Promise<TerrainRun> => startRun(tx, jobs, { kind: PHOTOS_JOB, request, spaceId, createdBy, lane });

export const photosJob: JobKind = {
  name: PHOTOS_JOB,

  async run(job, { db, runTask }) {
    const { spaceId, createdBy } = job;
    const request = await requestOf<TaskRequest>(db, job);
    const { projectId, name, taskId = null, system } = request;
    if (!(await findProjectFolder(db, projectId))) throw new Refusal("poses.inputGone");
    const [inputs, project] = [await inputsOf(db, request), await readProject(db, projectId)];
    const { notes, ...made } = await runTask("makePhotoTask", {
      ...inputs,
      system,
      project: { system: project.system, sites: (await summariseLayers(db, project.id)).sites },
      key: randomUUID().replaceAll("-", "").slice(0, 16),
    });
    return async (tx) => {
      const layer = taskId === null ? undefined : await findLayer(tx.db, taskId);
      if (!(await findProjectFolder(tx.db, projectId)) || (taskId && !layer)) throw new Refusal("poses.inputGone");
      if (layer && layer.versionNumber !== inputs.earlier?.version)
        throw new Refusal("terrain.changedMeanwhile", { name: layer.name });
      const { id } = await addDrawnLayer(tx, { ...made, kind: "photos", spaceId, projectId, name, createdBy }, taskId);
      await endRun(tx, job, { layerId: id, notes });
    };
  },

  abandon: (tx, job, failure) => endRun(tx, job, { failure }),
};
