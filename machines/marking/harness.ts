import type { Harness } from "#machines/harness.ts";
import { markingMachine } from "./marking-machine.ts";

const [first, second] = [
  { photo: "DJI_0001.JPG", x: 1200.5, y: 800 },
  { photo: "DJI_0002.JPG", x: 1190, y: 1420.25 },
];

export const markingHarness: Harness = {
  machine: markingMachine,
  events: [
    { type: "mark", mark: first },
    { type: "unmark", photo: first.photo },
    { type: "reopen", point: { layerId: "layer-1", id: 1, name: "V1", code: "" }, marks: [first, second] },
    { type: "save", name: "V1", code: "" },
  ],
  ports: { propose: { output: [second], otherOutputs: { none: [] } } },
};
