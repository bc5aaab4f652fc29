import type { Harness } from "#machines/harness.ts";
import { checkSamples } from "#machines/job/harness.ts";
import { exportMachine } from "./export-machine.ts";

const info = (status: string, progress: number) => ({
  id: "export-1",
  fileName: "topo.csv",
  job: { id: "job-1", kind: "export", status, progress },
  notes: [],
});

export const exportHarness: Harness = {
  machine: exportMachine,
  events: [
    {
      type: "start",
      request: { projectId: "project-1", name: "topo", format: "csv", layers: [{ versionId: "version-1" }] },
    },
  ],
  ports: {
    create: { output: info("queued", 0) },
    check: checkSamples(info),
    save: {},
  },
};
