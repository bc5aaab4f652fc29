import type { Placed } from "#core/survey/crews/position.ts";
import type { Harness } from "#machines/harness.ts";
import { locatorMachine } from "./locator-machine.ts";
import { newsMachine } from "./news-machine.ts";
import { replayMachine } from "./replay-machine.ts";
import { reporterMachine } from "./reporter-machine.ts";

const position: Placed = { time: 0, latitude: 30.5, longitude: 114.3, solution: "fixed" };
const simulation = { name: "Rover", kind: "rover", script: [position, { ...position, time: 1000 }] };

export const CREW_HARNESSES: Harness[] = [
  {
    machine: newsMachine,
    events: [{ type: "follow", spaceId: "space" }],
    ports: { ask: { output: { sequence: 7, now: 0, afresh: true, news: [] } } },
  },
  {
    machine: reporterMachine,
    events: [
      { type: "start", assignment: { spaceId: "space" } },
      { type: "start", assignment: { spaceId: "space", simulation } },
      { type: "position", position },
    ],
    ports: {
      enrol: { output: { id: "device", token: "token", now: 0 } },
      send: { errors: { revoked: { code: "CS00901001", status: 401, message: "The token has been revoked." } } },
    },
  },
  {
    machine: locatorMachine,
    events: [
      { type: "start" },
      { type: "located", position },
      { type: "failed", trouble: "unavailable" },
      { type: "failed", trouble: "denied" },
    ],
  },
  {
    machine: replayMachine,
    events: [
      { type: "open", from: 0, to: 3_600_000 },
      { type: "seek", time: 600_000 },
      { type: "pace", pace: 600 },
    ],
  },
];
