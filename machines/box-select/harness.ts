import type { Harness } from "#machines/harness.ts";
import { boxSelectMachine } from "./box-select-machine.ts";

export const boxSelectHarness: Harness = {
  machine: boxSelectMachine,
  events: [
    { type: "press", at: [100, 100] },
    { type: "release", at: [300, 240], adding: false },
  ],
  ports: {},
};
