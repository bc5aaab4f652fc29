import { assign, setup } from "xstate";
import type { Placed } from "#core/survey/crews/position.ts";
import { effect } from "#machines/port.ts";

/** `insecure`: browsers give a position only to a page that came over HTTPS. */
export type LocatorTrouble = "insecure" | "denied" | "unavailable";

type Event =
  | { type: "start" | "stop" }
  | { type: "located"; position: Placed }
  | { type: "failed"; trouble: LocatorTrouble };

/** This browser's own position. It stays in the browser unless a reporter is given it. */
export const locatorMachine = setup({
  types: { context: {} as { position: Placed | null; trouble: LocatorTrouble | null }, events: {} as Event },
  actions: { watch: effect(), unwatch: effect() },
}).createMachine({
  id: "locator",
  context: { position: null, trouble: null },
  initial: "off",
  states: {
    off: { entry: assign({ position: null }), on: { start: "on" } },
    on: {
      entry: [assign({ trouble: null }), "watch"],
      exit: "unwatch",
      initial: "seeking",
      on: {
        stop: { target: "off", actions: assign({ trouble: null }) },
        located: { target: ".found", actions: assign(({ event }) => ({ position: event.position, trouble: null })) },
        failed: [
          {
            guard: ({ event }) => event.trouble === "unavailable",
            target: ".seeking",
            actions: assign({ position: null, trouble: "unavailable" }),
          },
          { target: "off", actions: assign(({ event }) => ({ trouble: event.trouble })) },
        ],
      },
      states: { seeking: {}, found: {} },
    },
  },
});
