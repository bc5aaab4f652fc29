import { assign, setup } from "xstate";
import { type Edit, isRefused, type Outcome, type Refused } from "#core/survey/drawing/edit.ts";
import { joined } from "#core/survey/drawing/paths.ts";
import { samePlace } from "#core/survey/drawing/space.ts";
import { splitArea } from "#core/survey/drawing/split-area.ts";
import { splitLine } from "#core/survey/drawing/split-line.ts";
import type { Vertex } from "#core/survey/features.ts";
import { savePort, type Subject, type SubjectEvent, type ToolEvent } from "./tool.ts";

interface Context {
  subject: Subject | null;
  /** Of the line along which an area is cut. */
  vertices: Vertex[];
  edit: Edit | null;
  refused: Refused | null;
}

type Event = ToolEvent | SubjectEvent | { type: "add"; vertex: Vertex } | { type: "finish" | "back" | "discard" };

const EMPTY: Context = { subject: null, vertices: [], edit: null, refused: null };

const settled = (outcome: Outcome) => (isRefused(outcome) ? { refused: outcome } : { edit: outcome, refused: null });

function added({ subject, vertices }: Context, vertex: Vertex): Partial<Context> {
  const { space, feature } = subject!;
  if (feature.shape !== "area") return settled(splitLine(space, feature, vertex));
  const longer = [...vertices, joined(vertex, "continue")];
  // The last vertex again, as in a double click, ends the cut. The first closes it.
  if (vertices.length > 0 && samePlace(vertices.at(-1)!, vertex)) {
    return vertices.length > 1 ? settled(splitArea(space, feature, vertices)) : {};
  }
  if (vertices.length > 2 && samePlace(vertices[0]!, vertex)) return settled(splitArea(space, feature, longer));
  return { vertices: longer, refused: null };
}

/** Cuts a line at a point, or an area along a drawn line. It puts itself away after one cut. */
export const splitMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { save: savePort() },
  actions: {
    back: assign(({ context }) => ({ vertices: context.vertices.slice(0, -1), refused: null })),
    follow: assign(({ context, event }) => {
      if (event.type !== "subject") return {};
      const same = event.subject?.feature.id === context.subject?.feature.id;
      return { subject: event.subject, vertices: same ? context.vertices : [], refused: null };
    }),
  },
}).createMachine({
  id: "split",
  context: EMPTY,
  initial: "off",
  on: { putAway: ".off", escape: ".off" },
  states: {
    off: { entry: assign(EMPTY), on: { start: "choosing" } },
    choosing: {
      always: { guard: ({ context }) => context.subject !== null, target: "cutting" },
      on: { subject: { actions: "follow" } },
    },
    cutting: {
      always: [
        { guard: ({ context }) => context.edit !== null, target: "saving" },
        { guard: ({ context }) => context.subject === null, target: "choosing" },
      ],
      on: {
        subject: { actions: "follow" },
        add: { actions: assign(({ context, event }) => added(context, event.vertex)) },
        finish: {
          guard: ({ context }) => context.subject?.feature.shape === "area",
          actions: assign(({ context: { subject, vertices } }) =>
            settled(splitArea(subject!.space, subject!.feature, vertices)),
          ),
        },
        back: { actions: "back" },
        discard: { actions: assign({ vertices: [], refused: null }) },
        escape: { guard: ({ context }) => context.vertices.length > 0, actions: "back" },
      },
    },
    saving: {
      exit: assign({ edit: null }),
      invoke: { src: "save", input: ({ context }) => context.edit!, onDone: "off", onError: "cutting" },
    },
  },
});
