import type { Harness } from "#machines/harness.ts";
import { printMachine } from "./print-machine.ts";

const report = { features: 412, labelsLeftOut: 3, picturesLeftOut: 0, missing: "" };

export const printHarness: Harness = {
  machine: printMachine,
  events: [{ type: "change", settings: { size: "A1", scale: "1:500" } }],
  ports: { make: { output: { name: "Site 1-500.pdf", report } } },
};
