import type { Harness } from "#machines/harness.ts";
import { requestQueueMachine } from "./request-queue-machine.ts";

const request = { method: "GET", url: "/v1/file/projects", query: { page: 1 } };

export const requestQueueHarness: Harness = {
  machine: requestQueueMachine,
  events: [
    { type: "request", callerId: "a", page: "/folder", request },
    { type: "request", callerId: "b", page: "/map", request },
    { type: "request", callerId: "c", page: "/file", request, cache: { lifetimeMs: 60_000, level: 0 } },
    { type: "abort", callerId: "a" },
  ],
  internalEvents: ["landed"],
  ports: { send: { output: { code: "00000000", msg: "", data: { items: [], total: 0 } } } },
};
