import { assign, setup } from "xstate";
import { MOST_MARKS, type PhotoMark } from "#core/survey/photos/measured.ts";
import { type Failure, withFailure } from "#machines/failure.ts";
import { port } from "#machines/port.ts";

/** A saved point that is being measured again. */
interface Reopened {
  layerId: string;
  id: number;
  name: string;
  code: string;
}

export interface Saving {
  marks: PhotoMark[];
  reopened: Reopened | null;
  name: string;
  code: string;
}

interface Context {
  /** The first is the one that the other photos are lined up by. */
  marks: PhotoMark[];
  /** Found by matching. They count for nothing until they are accepted. */
  proposals: PhotoMark[];
  reopened: Reopened | null;
  failure: Failure | null;
}

type Event =
  | { type: "mark"; mark: PhotoMark }
  | { type: "unmark"; photo: string }
  | { type: "accept"; photo?: string }
  | { type: "reopen"; point: Reopened; marks: PhotoMark[] }
  | { type: "clear" }
  | ({ type: "save" } & Pick<Saving, "name" | "code">);

const EMPTY: Context = { marks: [], proposals: [], reopened: null, failure: null };

/** One point, from its first mark in a photo until it is in a layer. Its coordinates are worked out from the marks. */
export const markingMachine = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { propose: port<PhotoMark[], PhotoMark[]>(), save: port<void, Saving>() },
  guards: { isUnmarked: ({ context }) => context.marks.length === 0 },
}).createMachine({
  id: "marking",
  context: EMPTY,
  initial: "open",
  states: {
    open: {
      initial: "waiting",
      states: {
        waiting: {},
        seeking: {
          always: { guard: "isUnmarked", target: "waiting" },
          invoke: {
            src: "propose",
            input: ({ context }) => context.marks,
            onDone: {
              target: "waiting",
              actions: assign({
                proposals: ({ event, context }) =>
                  event.output.filter(({ photo }) => context.marks.every((mark) => mark.photo !== photo)),
              }),
            },
            // Marking by hand needs no proposal.
            onError: "waiting",
          },
        },
      },
      on: {
        mark: {
          target: ".seeking",
          actions: assign(({ context: { marks }, event: { mark } }) => ({
            marks: marks.some(({ photo }) => photo === mark.photo)
              ? marks.map((each) => (each.photo === mark.photo ? mark : each))
              : [...marks, mark].slice(0, MOST_MARKS),
            proposals: [],
            failure: null,
          })),
        },
        unmark: {
          target: ".waiting",
          actions: assign(({ context: { marks, proposals }, event }) => ({
            marks: marks.filter(({ photo }) => photo !== event.photo),
            proposals: marks[0]?.photo === event.photo ? [] : proposals.filter(({ photo }) => photo !== event.photo),
          })),
        },
        accept: {
          actions: assign(({ context: { marks, proposals }, event }) => {
            const taken = proposals.filter(({ photo }) => photo === (event.photo ?? photo));
            return { marks: [...marks, ...taken], proposals: proposals.filter((each) => !taken.includes(each)) };
          }),
        },
        reopen: {
          target: ".waiting",
          actions: assign(({ event }) => ({ ...EMPTY, marks: event.marks, reopened: event.point })),
        },
        clear: { target: ".waiting", actions: assign(EMPTY) },
        save: { guard: ({ context }) => context.marks.length > 0, target: "saving" },
      },
    },
    saving: {
      invoke: {
        src: "save",
        input: ({ context: { marks, reopened }, event }) => ({
          ...(event as Extract<Event, { type: "save" }>),
          marks,
          reopened,
        }),
        onDone: { target: "open", actions: assign(EMPTY) },
        onError: { target: "open", actions: assign(withFailure) },
      },
    },
  },
});
