import { assign, setup } from "xstate";
import { deleting } from "#core/survey/drawing/edit.ts";
import { effect } from "#machines/port.ts";
import { savePort } from "./tool.ts";

/** Deletes at once and offers undo, rather than asking first. */
export const deleteMachine = setup({
  types: { context: {} as { ids: number[] }, events: {} as { type: "delete"; ids: number[] } },
  actors: { save: savePort() },
  actions: { offerUndo: effect<{ count: number }>() },
}).createMachine({
  id: "delete",
  context: { ids: [] },
  initial: "off",
  states: {
    off: {
      entry: assign({ ids: [] }),
      on: {
        delete: {
          guard: ({ event }) => event.ids.length > 0,
          target: "saving",
          actions: assign({ ids: ({ event }) => event.ids }),
        },
      },
    },
    saving: {
      invoke: {
        src: "save",
        input: ({ context }) => deleting(context.ids),
        onDone: {
          target: "off",
          actions: { type: "offerUndo", params: ({ context }) => ({ count: context.ids.length }) },
        },
        onError: "off",
      },
    },
  },
});
