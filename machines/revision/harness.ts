import type { Harness } from "#machines/harness.ts";
import { revisionMachine } from "./revision-machine.ts";

export const revisionHarness: Harness = {
  machine: revisionMachine("revision"),
  events: [
    { type: "begin", draft: { kind: "pole", recorded: "2.000", actual: "" } },
    { type: "change", draft: { kind: "pole", recorded: "2.000", actual: "1.800" } },
  ],
};
