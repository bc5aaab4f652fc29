import { assign, setup } from "xstate";
import { effect } from "#machines/port.ts";

type Pixel = [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A press that moves less than this is a click. */
export const LEAST_DRAG_PIXELS = 4;

export function boxBetween([x1, y1]: Pixel, [x2, y2]: Pixel): Box {
  return { left: Math.min(x1, x2), top: Math.min(y1, y2), right: Math.max(x1, x2), bottom: Math.max(y1, y2) };
}

type Event =
  | { type: "toggle" }
  | { type: "escape" }
  | { type: "putAway" }
  | { type: "press"; at: Pixel }
  | { type: "release"; at: Pixel; adding: boolean };

/** The box selection tool. It puts itself away after one box, so that the map pans again. */
export const boxSelectMachine = setup({
  types: { context: {} as { corner: Pixel }, events: {} as Event },
  actions: { select: effect<{ box: Box; adding: boolean }>() },
}).createMachine({
  id: "boxSelect",
  context: { corner: [0, 0] },
  initial: "off",
  on: { putAway: ".off" },
  states: {
    off: { on: { toggle: "armed" } },
    armed: {
      on: {
        toggle: "off",
        escape: "off",
        press: { target: "dragging", actions: assign({ corner: ({ event }) => event.at }) },
      },
    },
    dragging: {
      on: {
        escape: "armed",
        release: [
          {
            guard: ({ context: { corner }, event: { at } }) =>
              Math.hypot(at[0] - corner[0], at[1] - corner[1]) >= LEAST_DRAG_PIXELS,
            target: "off",
            actions: {
              type: "select",
              params: ({ context, event }) => ({ box: boxBetween(context.corner, event.at), adding: event.adding }),
            },
          },
          { target: "armed" },
        ],
      },
    },
  },
});
