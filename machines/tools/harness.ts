import type { Harness } from "#machines/harness.ts";
import { deleteMachine } from "./delete-machine.ts";
import { moveMachine } from "./move-machine.ts";
import { areaMachine, lineMachine } from "./outline-machine.ts";
import { reshapeMachine } from "./reshape-machine.ts";
import { splitMachine } from "./split-machine.ts";
import { spotMachine } from "./spot-machine.ts";

const space = { system: null, geographic: false };
const label = { name: "S1", code: "" };
const at = (north: number, east: number) => ({ north, east, height: null });
const corners = [at(0, 0), at(0, 40), at(30, 40)];
const feature = { id: 1, shape: "area", ...label, attributes: {}, vertices: [...corners, at(0, 0)] };

const start = { type: "start" };
const subject = { type: "subject", subject: { space, feature } };
const outline = [
  start,
  ...corners.map((vertex) => ({ type: "add", space, vertex, label })),
  { type: "finish", space, label },
  { type: "resume", vertices: corners },
];

export const TOOL_HARNESSES: Harness[] = [
  { machine: spotMachine, events: [start, { type: "add", vertex: at(30, 40), label }] },
  { machine: lineMachine, events: outline },
  { machine: areaMachine, events: outline },
  {
    machine: moveMachine,
    events: [
      start,
      { type: "selection", movable: true },
      ...[at(0, 0), at(3, 4)].map((vertex) => ({ type: "add", vertex, keepHeights: false })),
      { type: "shift", base: at(0, 0), target: at(3, 4), rise: [0.25, 2] },
    ],
    ports: { move: { output: null, otherOutputs: { refused: { reason: "offTheGlobe" } } } },
  },
  {
    machine: reshapeMachine,
    events: [
      start,
      subject,
      { type: "pick", index: 1 },
      { type: "grab", handle: { kind: "side", index: 0 }, bending: false },
      { type: "drop", vertex: at(-5, 20) },
      { type: "change", change: { kind: "move", index: 2, to: at(35, 40) } },
    ],
  },
  {
    machine: splitMachine,
    events: [
      start,
      subject,
      ...[at(-5, 20), at(35, 20)].map((vertex) => ({ type: "add", vertex })),
      { type: "finish" },
    ],
  },
  { machine: deleteMachine, events: [{ type: "delete", ids: [1, 2] }] },
];
