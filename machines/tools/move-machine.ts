import { assign, setup } from "xstate";
import type { Refused } from "#core/survey/drawing/edit.ts";
import { type Move, NO_RISE, riseBetween, type Written } from "#core/survey/drawing/move.ts";
import { samePlace } from "#core/survey/drawing/space.ts";
import type { Vertex } from "#core/survey/features.ts";
import { port } from "#machines/port.ts";
import type { ToolEvent } from "./tool.ts";

export interface MoveRequest {
  move: Move;
  keepHeights: boolean;
}

interface Context {
  base: Vertex | null;
  request: MoveRequest | null;
  refused: Refused | null;
}

type Event =
  | ToolEvent
  | { type: "selection"; movable: boolean }
  | { type: "add"; vertex: Vertex; keepHeights: boolean }
  /** Typed offsets, or a bearing and distance, need no base point of the user's. */
  | { type: "shift"; base: Vertex; target: Vertex; rise: Written };

const EMPTY: Context = { base: null, request: null, refused: null };

/** Moves the whole selection, which may be large and so stays out of the machine. It puts itself away after one move. */
export const moveMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { move: port<Refused | null, MoveRequest>() },
}).createMachine({
  id: "move",
  context: EMPTY,
  initial: "off",
  on: { putAway: ".off", escape: ".off" },
  states: {
    off: { entry: assign(EMPTY), on: { start: "choosing" } },
    choosing: { entry: assign(EMPTY), on: { selection: { guard: ({ event }) => event.movable, target: "aiming" } } },
    aiming: {
      on: {
        selection: { guard: ({ event }) => !event.movable, target: "choosing" },
        escape: { guard: ({ context }) => context.base !== null, actions: assign(EMPTY) },
        add: [
          { guard: ({ context }) => !context.base, actions: assign(({ event }) => ({ ...EMPTY, base: event.vertex })) },
          {
            // A double click is one base point.
            guard: ({ context: { base }, event: { vertex } }) =>
              !samePlace(base!, vertex) || base!.height !== vertex.height,
            target: "saving",
            actions: assign(({ context: { base }, event: { vertex: target, keepHeights } }) => ({
              request: {
                move: { base: base!, target, rise: keepHeights ? NO_RISE : riseBetween(base!, target) },
                keepHeights,
              },
            })),
          },
        ],
        shift: {
          target: "saving",
          actions: assign(({ event: { base, target, rise } }) => ({
            request: { move: { base, target, rise }, keepHeights: true },
          })),
        },
      },
    },
    saving: {
      invoke: {
        src: "move",
        input: ({ context }) => context.request!,
        onDone: [
          { guard: ({ event }) => event.output === null, target: "off" },
          { target: "aiming", actions: assign({ refused: ({ event }) => event.output }) },
        ],
        onError: "aiming",
      },
    },
  },
});
