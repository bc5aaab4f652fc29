import type { Harness } from "#machines/harness.ts";
import { checkSamples } from "#machines/job/harness.ts";
import { terrainMachine } from "./terrain-machine.ts";

const run = (status: string, progress: number) => ({
  id: "run-1",
  job: { id: "job-1", kind: "terrain", status, progress },
  failure: null,
  layerId: status === "done" ? "layer-2" : null,
  notes: [],
});

export const terrainHarness: Harness = {
  machine: terrainMachine,
  events: [
    {
      type: "start",
      request: {
        endpoint: "startTerrainRun",
        body: { make: "volume", projectId: "project-1", name: "Pile", surface: "version-1", base: "toe" },
      },
    },
  ],
  ports: { start: { output: run("queued", 0) }, check: checkSamples(run) },
};
