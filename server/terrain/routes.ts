import { fitForFileName } from "#core/contract/file-name.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { findLayer, findVersion } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findProjectFolder } from "#server/projects/public.ts";
import { findRun, runOf, startRun } from "#server/runs/public.ts";
import { findInput, inputsOf } from "./inputs.ts";
import { TERRAIN_JOB, terrainJob } from "./job.ts";

const EXTENSIONS = { landxml: "xml", dxf: "dxf", geotiff: "tif" };

export function terrainDomain({ db, transact, jobs, tasks, addresses }: Platform): Domain {
  return {
    routes: [
      spaceRoute(
        "startTerrainRun",
        ({ body }) => findProjectFolder(db, body.projectId),
        async ({ subject: { spaceId }, body, user }) => {
          if (body.make === "placement" && body.system) checkSystem(body.system);
          await inputsOf(db, body, spaceId);
          return transact((tx) =>
            startRun(tx, jobs, { kind: TERRAIN_JOB, request: body, spaceId, createdBy: user.id }),
          );
        },
      ),
      spaceRoute(
        "getTerrainRun",
        ({ params }) => findRun(db, params.id),
        ({ subject }) => runOf(subject),
      ),
      spaceRoute(
        "exportSurface",
        ({ params }) => findVersion(db, params.id),
        async ({ subject: { spaceId }, params, body, user }) => {
          const input = found(await findInput(db, params.id, spaceId));
          // Nothing refers to the file, so it is collected a day later, long after its address has expired.
          const { blob, notes } = await tasks.runForRequest("writeSurface", { input, ...body });
          const fileName = `${fitForFileName(input.name)}.${EXTENSIONS[body.format]}`;
          const { url } = addresses.sign({
            kind: "surface-export",
            id: JSON.stringify([input.layerId, blob, fileName]),
            userId: user.id,
          });
          return { url, fileName, notes };
        },
      ),
    ],
    jobs: [terrainJob],
    contents: {
      async "surface-export"(claimed) {
        const [layerId, blob, fileName] = JSON.parse(claimed);
        const layer = await findLayer(db, layerId);
        return layer && { spaceId: layer.spaceId, blob, fileName };
      },
    },
  };
}
