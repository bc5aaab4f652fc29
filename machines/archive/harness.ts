import type { Harness } from "#machines/harness.ts";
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
    check: {
      output: run("done", 1),
      otherOutputs: { running: run("running", 0.5), failed: run("failed", 0.5), cancelled: run("cancelled", 0.5) },
    },
  },
};
