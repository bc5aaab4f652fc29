import type { TerrainRequest } from "#core/contract/schemas/terrain.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { CONTOUR_COLOUR } from "#core/survey/surface/contours.ts";
import { addDrawnLayer, findLayer, newestVersion } from "#server/layers/public.ts";
import type { JobKind } from "#server/platform/jobs/job-queue.ts";
import { timestamp } from "#server/platform/time.ts";
import { findProjectFolder, readProject } from "#server/projects/public.ts";
import { endRun, requestOf } from "#server/runs/public.ts";
import { inputsOf } from "./inputs.ts";

export const TERRAIN_JOB = "terrain";

export const terrainJob: JobKind = {
  name: TERRAIN_JOB,

  async run(job, { db, runTask }) {
    const { spaceId, createdBy } = job;
    const request = await requestOf<TerrainRequest>(db, job);
    const { projectId } = request;
    if (!(await findProjectFolder(db, projectId))) throw new Refusal("terrain.sourceGone");
    const [inputs, project] = [await inputsOf(db, request, spaceId), await readProject(db, projectId)];
    const { system, notes, ...made } = await runTask("makeTerrain", {
      request,
      inputs,
      projectSystem: project.system,
      madeAt: timestamp(),
    });
    const changed =
      request.make === "shift"
        ? inputs[request.surface]
        : request.make === "placement"
          ? inputs[request.mesh]
          : undefined;
    return async (tx) => {
      const layer = changed && (await findLayer(tx.db, changed.layerId));
      if (!(await findProjectFolder(tx.db, projectId)) || (changed && layer?.projectId !== projectId))
        throw new Refusal("terrain.sourceGone");
      if (changed && layer!.versionNumber !== changed.version)
        throw new Refusal("terrain.changedMeanwhile", { name: changed.name });
      const name = "name" in request ? request.name : changed!.name;
      const placement = system && ({ system, origin: "user" } as const);
      // A model that is placed is still its file's, and takes a texture that comes late.
      const importId = request.make === "placement" ? (await newestVersion(tx.db, layer!.id)).importId : null;
      const style = request.make === "contours" ? { colour: CONTOUR_COLOUR } : {};
      const { id } = await addDrawnLayer(
        tx,
        { ...made, spaceId, projectId, name, placement, importId, createdBy, style },
        changed?.layerId ?? null,
      );
      await endRun(tx, job, { layerId: id, notes });
    };
  },

  abandon: (tx, job, failure) => endRun(tx, job, { failure }),
};
