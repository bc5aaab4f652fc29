import type { TerrainRun } from "#core/contract/schemas/terrain.ts";
import { jobMachine } from "#machines/job/job-machine.ts";
import { runMachine } from "#machines/job/run-machine.ts";

export const terrainJobMachine = jobMachine<TerrainRun>();

/** What to ask an endpoint for, or else a run that has begun already. */
export type RunOrder =
  | { endpoint: "startTerrainRun" | "importPhotos" | "rebuildPhotoTask"; body: object }
  | { running: TerrainRun };

/** The making of a surface, contours, a volume or a photo task, a shift, a model's placing, or a rebuild. */
export const terrainMachine = runMachine<TerrainRun, RunOrder>("terrain", terrainJobMachine);
