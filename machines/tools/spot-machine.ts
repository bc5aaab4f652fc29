import { assign, setup } from "xstate";
import { drawSpot, type Label } from "#core/survey/drawing/draw.ts";
import { samePlace } from "#core/survey/drawing/space.ts";
import type { Vertex } from "#core/survey/features.ts";
import { savePort, type ToolEvent } from "./tool.ts";

export const DOUBLE_CLICK_MS = 500;

interface Context {
  spot: { vertex: Vertex; label: Label } | null;
}

const place = { target: "saving", actions: "remember" } as const;

/** Draws a spot at each click, until it is put away. */
export const spotMachine = setup({
  types: { context: {} as Context, events: {} as ToolEvent | { type: "add"; vertex: Vertex; label: Label } },
  actors: { save: savePort() },
  actions: {
    remember: assign(({ event }) =>
      event.type === "add" ? { spot: { vertex: event.vertex, label: event.label } } : {},
    ),
  },
}).createMachine({
  id: "drawSpot",
  context: { spot: null },
  initial: "off",
  on: { putAway: ".off", escape: ".off" },
  states: {
    off: { entry: assign({ spot: null }), on: { start: "ready" } },
    ready: { on: { add: place } },
    saving: {
      invoke: {
        src: "save",
        input: ({ context: { spot } }) => drawSpot(spot!.vertex, spot!.label),
        onDone: "placed",
        onError: { target: "ready", actions: assign({ spot: null }) },
      },
    },
    // A double click is one spot.
    placed: {
      after: { [DOUBLE_CLICK_MS]: "ready" },
      on: { add: { ...place, guard: ({ context, event }) => !samePlace(context.spot!.vertex, event.vertex) } },
    },
  },
});
