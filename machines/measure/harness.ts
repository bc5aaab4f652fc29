import type { Harness } from "#machines/harness.ts";
import { type Mark, measureMachine } from "./measure-machine.ts";

const mark: Mark = { at: [30, 40], position: { north: 40, east: 30, height: 2 }, system: null, snappedTo: "P1" };

export const measureHarness: Harness = {
  machine: measureMachine,
  events: [
    { type: "add", mark },
    { type: "reduce", reduction: { surface: "ground", geoid: -12 } },
  ],
  ports: {},
};
