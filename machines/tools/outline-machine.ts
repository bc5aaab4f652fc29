import { assign, enqueueActions, setup } from "xstate";
import { closed, drawArea, drawLine, faultOfArcs, type Label } from "#core/survey/drawing/draw.ts";
import { type Edit, isRefused, type Refused } from "#core/survey/drawing/edit.ts";
import { joined } from "#core/survey/drawing/paths.ts";
import { samePlace, type Space } from "#core/survey/drawing/space.ts";
import type { Vertex } from "#core/survey/features.ts";
import { savePort, type ToolEvent } from "./tool.ts";

interface Context {
  vertices: Vertex[];
  /** The next vertex lies on an arc, and the one after ends it. */
  curving: boolean;
  edit: Edit | null;
  refused: Refused | null;
}

type OutlineEvent =
  | ToolEvent
  | { type: "add"; space: Space; vertex: Vertex; label: Label }
  | { type: "finish"; space: Space; label: Label; close?: boolean }
  | { type: "resume"; vertices: Vertex[] }
  | { type: "arc" | "back" | "discard" };

const EMPTY: Context = { vertices: [], curving: false, edit: null, refused: null };

function outlineMachine(id: string, draw: typeof drawLine) {
  return setup({
    types: { context: {} as Context, events: {} as OutlineEvent },
    actors: { save: savePort() },
    actions: {
      clear: assign(EMPTY),
      offerResume: (_arguments, _outline: { vertices: Vertex[] }) => {},
      back: assign(({ context: { vertices, curving } }) =>
        curving
          ? { curving: false, refused: null }
          : { vertices: vertices.slice(0, -1), curving: vertices.at(-1)?.join === "arcMiddle", refused: null },
      ),
    },
  }).createMachine({
    id,
    context: EMPTY,
    initial: "off",
    on: { putAway: ".off" },
    states: {
      off: {
        entry: "clear",
        on: {
          start: "drawing",
          resume: { target: "drawing", actions: assign({ vertices: ({ event }) => event.vertices }) },
        },
      },
      drawing: {
        always: { guard: ({ context }) => context.edit !== null, target: "saving" },
        on: {
          add: {
            actions: enqueueActions(({ context: { vertices, curving }, event: { space, vertex, label }, enqueue }) => {
              const [first, last] = [vertices[0], vertices.at(-1)];
              // The last vertex again, as in a double click, ends the outline. The first closes it.
              if (last && samePlace(last, vertex)) {
                if (vertices.length > 1) enqueue.raise({ type: "finish", space, label });
              } else if (first && !curving && samePlace(first, vertex)) {
                enqueue.raise({ type: "finish", space, label, close: true });
              } else {
                const longer = [...vertices, joined(vertex, curving && first ? "arcMiddle" : "continue")];
                const refused = faultOfArcs(space, longer);
                enqueue.assign(refused ? { refused } : { vertices: longer, curving: curving && !first, refused });
              }
            }),
          },
          finish: {
            actions: assign(({ context: { vertices }, event: { space, label, close } }) => {
              if (close && vertices.length < 3) return { refused: { reason: "areaTooSmall" } as const };
              const outcome = draw(space, close ? closed(vertices) : vertices, label);
              return isRefused(outcome) ? { refused: outcome } : { edit: outcome, refused: null };
            }),
          },
          arc: {
            guard: ({ context }) => context.vertices.at(-1)?.join !== "arcMiddle",
            actions: assign({ curving: ({ context }) => !context.curving }),
          },
          // A stray key takes another tool, and must not cost the work.
          putAway: {
            guard: ({ context }) => context.vertices.length > 1,
            target: "off",
            actions: { type: "offerResume", params: ({ context: { vertices } }) => ({ vertices }) },
          },
          back: { actions: "back" },
          discard: { actions: "clear" },
          escape: [
            { guard: ({ context }) => context.vertices.length > 0 || context.curving, actions: "back" },
            { target: "off" },
          ],
        },
      },
      saving: {
        invoke: {
          src: "save",
          input: ({ context }) => context.edit!,
          onDone: { target: "drawing", actions: "clear" },
          // The outline stays, to be tried again.
          onError: { target: "drawing", actions: assign({ edit: null }) },
        },
      },
    },
  });
}

export const lineMachine = outlineMachine("drawLine", drawLine);
export const areaMachine = outlineMachine("drawArea", drawArea);
