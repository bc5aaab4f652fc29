import type { Harness } from "#machines/harness.ts";
import { checkSamples } from "#machines/job/harness.ts";
import { archiveMachine } from "./archive-machine.ts";

const run = (status: string, progress: number) => ({
  id: "run-1",
  job: { id: "job-1", kind: "backup", status, progress },
  failure: null,
  file: null,
  project: null,
});

export const archiveHarness: Harness = {
  machine: archiveMachine,
  events: [{ type: "start", request: { projectId: "project-1" } }],
  ports: {
    start: { output: run("queued", 0) },
    check: checkSamples(run),
  },
};
