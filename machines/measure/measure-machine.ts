import { assign, setup } from "xstate";
import type { Station } from "#core/survey/measure.ts";

export interface Mark extends Station {
  /** Where the map draws it. */
  at: [east: number, north: number];
  /** The name of the surveyed point that it snapped to, which may be empty; null for a free click. */
  snappedTo: string | null;
}

type Event = { type: "toggle" | "escape" | "undo" | "clear" | "putAway" } | { type: "add"; mark: Mark };

/** The measuring tool. It holds only the marks: every figure is worked out from them. */
export const measureMachine = setup({
  types: { context: {} as { marks: Mark[] }, events: {} as Event },
  actions: { clear: assign({ marks: [] }) },
}).createMachine({
  id: "measure",
  context: { marks: [] },
  initial: "off",
  states: {
    off: { entry: "clear", on: { toggle: "measuring" } },
    measuring: {
      on: {
        toggle: "off",
        putAway: "off",
        clear: { actions: "clear" },
        escape: [{ guard: ({ context }) => context.marks.length > 0, actions: "clear" }, { target: "off" }],
        undo: { actions: assign({ marks: ({ context }) => context.marks.slice(0, -1) }) },
        add: {
          // A double click is one mark.
          guard: ({ context, event }) => String(context.marks.at(-1)?.at) !== String(event.mark.at),
          actions: assign({ marks: ({ context, event }) => [...context.marks, event.mark] }),
        },
      },
    },
  },
});
