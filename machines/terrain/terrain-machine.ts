import type { TerrainRequest, TerrainRun } from "#core/contract/schemas/terrain.ts";
import { jobMachine } from "#machines/job/job-machine.ts";
import { runMachine } from "#machines/job/run-machine.ts";

export const terrainJobMachine = jobMachine<TerrainRun>();

/** The making of a surface, contours or a volume, a surface's shift, or a model's placing. */
export const terrainMachine = runMachine<TerrainRun, TerrainRequest>("terrain", terrainJobMachine);
