import { ERRORS } from "#core/contract/errors.ts";
import { newRoad, type Road } from "#core/survey/road/road.ts";
import type { Harness } from "#machines/harness.ts";
import { roadMachine } from "./road-machine.ts";

const planTo = (east: number): Partial<Road> => ({
  plan: {
    method: "intersections",
    rows: [
      { north: 0, east: 0 },
      { north: 100, east },
    ],
  },
});

const version = (versionNumber: number, road: Road) => ({ versionId: `version-${versionNumber}`, versionNumber, road });

export const roadHarness: Harness = {
  machine: roadMachine,
  input: { base: version(1, newRoad()) },
  events: [
    { type: "change", parts: planTo(50), key: "east" },
    { type: "arrived", saved: version(3, newRoad(planTo(70))) },
  ],
  ports: {
    save: {
      output: ({ road }: { road: Road }) => version(2, road),
      errors: { clash: { ...ERRORS.roadClash, message: "Someone else has changed this road." } },
    },
    fetchNewest: {
      output: version(2, newRoad(planTo(60))),
      otherOutputs: { "another table": version(2, newRoad({ widening: [{ station: 10, left: 0.5 }] })) },
    },
  },
};
