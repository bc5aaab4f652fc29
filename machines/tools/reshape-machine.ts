import { assign, setup } from "xstate";
import { type Edit, isRefused, type Refused } from "#core/survey/drawing/edit.ts";
import type { Handle } from "#core/survey/drawing/handles.ts";
import { reshape, type Reshaping } from "#core/survey/drawing/reshape.ts";
import { samePlace } from "#core/survey/drawing/space.ts";
import type { Vertex } from "#core/survey/features.ts";
import { savePort, type Subject, type SubjectEvent, type ToolEvent } from "./tool.ts";

interface Context {
  subject: Subject | null;
  /** The position, in the feature, of the vertex whose values the panel shows. */
  picked: number | null;
  /** What the drag under way will do. */
  held: { kind: "move" | "insert" | "bend"; index: number } | null;
  edit: Edit | null;
  refused: Refused | null;
}

type Event =
  | ToolEvent
  | SubjectEvent
  | { type: "pick"; index: number }
  | { type: "grab"; handle: Pick<Handle, "kind" | "index">; bending: boolean }
  | { type: "drop"; vertex: Vertex }
  | { type: "change"; change: Reshaping };

const EMPTY: Context = { subject: null, picked: null, held: null, edit: null, refused: null };

/** The vertex that was placed is picked next. */
function attempted({ subject }: Context, change: Reshaping): Partial<Context> {
  const outcome = reshape(subject!.space, subject!.feature, change);
  if (isRefused(outcome)) return { refused: outcome };
  const { vertices } = outcome.changes[0]!.feature!;
  const found = change.kind === "remove" ? -1 : vertices.findIndex((vertex) => samePlace(vertex, change.to));
  const picked = change.kind === "move" ? change.index : found;
  return { edit: outcome, refused: null, picked: picked < 0 ? null : picked };
}

/** Moves, inserts and removes the vertices of one feature. Each change is a step of undo. */
export const reshapeMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { save: savePort() },
  actions: {
    follow: assign(({ context, event }) => {
      if (event.type !== "subject") return {};
      const { subject } = event;
      const stays =
        subject?.feature.id === context.subject?.feature.id && subject?.feature.vertices[context.picked ?? -1];
      return { subject, picked: stays ? context.picked : null, refused: null };
    }),
  },
}).createMachine({
  id: "reshape",
  context: EMPTY,
  initial: "off",
  on: { putAway: ".off", escape: ".off" },
  states: {
    off: { entry: assign(EMPTY), on: { start: "choosing" } },
    choosing: {
      always: { guard: ({ context }) => context.subject !== null, target: "ready" },
      on: { subject: { actions: "follow" } },
    },
    ready: {
      always: [
        { guard: ({ context }) => context.edit !== null, target: "saving" },
        { guard: ({ context }) => context.subject === null, target: "choosing" },
      ],
      on: {
        subject: { actions: "follow" },
        escape: { guard: ({ context }) => context.picked !== null, actions: assign({ picked: null, refused: null }) },
        pick: { actions: assign({ picked: ({ event }) => event.index, refused: null }) },
        grab: {
          target: "dragging",
          actions: assign(
            ({
              event: {
                handle: { kind, index },
                bending,
              },
            }) => ({
              held: { kind: kind !== "side" ? "move" : bending ? "bend" : "insert", index } as const,
              refused: null,
            }),
          ),
        },
        change: { actions: assign(({ context, event }) => attempted(context, event.change)) },
      },
    },
    dragging: {
      on: {
        // The vertex in hand may be another one now.
        subject: { target: "ready", actions: "follow" },
        escape: "ready",
        drop: {
          target: "ready",
          actions: assign(({ context, event }) => attempted(context, { ...context.held!, to: event.vertex })),
        },
      },
    },
    saving: {
      exit: assign({ edit: null }),
      on: { subject: { actions: "follow" } },
      invoke: {
        src: "save",
        input: ({ context }) => context.edit!,
        onDone: "ready",
        onError: { target: "ready", actions: assign({ picked: null }) },
      },
    },
  },
});
