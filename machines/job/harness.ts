import type { Harness, PortSamples } from "#machines/harness.ts";
import { jobMachine } from "./job-machine.ts";

export function checkSamples(work: (status: string, progress: number) => object): PortSamples {
  return {
    output: work("done", 1),
    otherOutputs: { running: work("running", 0.5), failed: work("failed", 0.5), cancelled: work("cancelled", 0.5) },
  };
}

const work = (status: string, progress: number) => ({ id: "work-1", job: { id: "job-1", status, progress } });

export const jobHarness: Harness = {
  machine: jobMachine(),
  input: { latest: work("queued", 0) },
  ports: { check: checkSamples(work) },
};
