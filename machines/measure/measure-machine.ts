import { assign, setup } from "xstate";
import type { Reduction, Station } from "#core/survey/measure-reduction.ts";

export interface Mark extends Station {
  /** Where the map draws it. */
  at: [east: number, north: number];
  /** The name of the feature that it snapped to, which may be empty; null for a free click. */
  snappedTo: string | null;
  /** Of what was hit in 3D. */
  layerId?: string;
}

type Event =
  | { type: "toggle" | "escape" | "undo" | "clear" | "putAway" | "leaveSite" }
  | { type: "add"; mark: Mark }
  | { type: "reduce"; reduction: Reduction };

/** The measuring tool. It holds only the marks and the user's choices: every figure is worked out from them. */
export const measureMachine = setup({
  types: { context: {} as { marks: Mark[]; reduction: Reduction }, events: {} as Event },
  actions: { clear: assign({ marks: [] }) },
}).createMachine({
  id: "measure",
  context: { marks: [], reduction: {} },
  initial: "off",
  on: {
    // One site's heights would be wrong on another.
    leaveSite: { actions: ["clear", assign({ reduction: ({ context }) => ({ surface: context.reduction.surface }) })] },
  },
  states: {
    off: { entry: "clear", on: { toggle: "measuring" } },
    measuring: {
      on: {
        toggle: "off",
        putAway: "off",
        clear: { actions: "clear" },
        escape: [{ guard: ({ context }) => context.marks.length > 0, actions: "clear" }, { target: "off" }],
        undo: { actions: assign({ marks: ({ context }) => context.marks.slice(0, -1) }) },
        reduce: {
          actions: assign({ reduction: ({ context, event }) => ({ ...context.reduction, ...event.reduction }) }),
        },
        add: {
          // A double click is one mark, but the top and foot of a wall are two.
          guard: ({ context: { marks }, event: { mark } }) =>
            String(marks.at(-1)?.at) !== String(mark.at) || marks.at(-1)?.position.height !== mark.position.height,
          actions: assign({ marks: ({ context, event }) => [...context.marks, event.mark] }),
        },
      },
    },
  },
});
