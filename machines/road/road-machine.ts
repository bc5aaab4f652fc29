import { assign, setup } from "xstate";
import { ERRORS } from "#core/contract/errors.ts";
import type { Road } from "#core/survey/road/road.ts";
import { type Failure, failureOf, isUnreachable } from "#machines/failure.ts";
import { port } from "#machines/port.ts";
import { changed, clashesOf, differing, type Draft, merged, type Saved, settled, stepped } from "./road-draft.ts";

/** A pause in the typing this long makes a version. */
export const SAVE_AFTER_MS = 1200;
export const RETRY_MS = 5000;

interface Context extends Draft {
  /** A colleague's version, while it is being merged or the user chooses. */
  theirs: Saved | null;
  failure: Failure | null;
}

type Event =
  | { type: "change"; parts: Partial<Road>; key?: string }
  /** The server's newest, as a live event has brought it. */
  | { type: "arrived"; saved: Saved }
  /** Unsaved work that another tab has left. */
  | { type: "resume"; base: Saved; road: Road }
  | { type: "undo" | "redo" | "saveNow" | "keepMine" | "takeTheirs" | "discard" };

const hasChanges = ({ context }: { context: Context }) => differing(context.base.road, context.road).length > 0;
const failed = ({ event }: { event: { error: unknown } }) => failureOf(event.error);

const onFailure = [
  // A 401 waits too: the road is sent once its user has signed in again.
  {
    guard: (args: { event: { error: unknown } }) => isUnreachable(failed(args)) || failed(args).status === 401,
    target: "waiting",
  },
  { target: "refused", actions: { type: "fail", params: failed } },
] as const;

const EDITS = {
  change: { actions: "edit" },
  undo: { guard: ({ context }: { context: Context }) => context.past.length > 0, actions: "edit" },
  redo: { guard: ({ context }: { context: Context }) => context.future.length > 0, actions: "edit" },
} as const;

const restartingTheWait = { target: "typing", reenter: true } as const;
const EDITS_THEN_WAIT = {
  change: { ...EDITS.change, ...restartingTheWait },
  undo: { ...EDITS.undo, ...restartingTheWait },
  redo: { ...EDITS.redo, ...restartingTheWait },
};

/** One road's editing: every change shows at once, can be undone, and is saved as a version when the typing pauses. */
export const roadMachine = setup({
  types: { context: {} as Context, events: {} as Event, input: {} as { base: Saved; road?: Road } },
  actors: { save: port<Saved, Pick<Draft, "base" | "road">>(), fetchNewest: port<Saved>() },
  actions: {
    edit: assign(({ context, event }) =>
      event.type === "change"
        ? changed(context, event.parts, event.key)
        : stepped(context, event.type as "undo" | "redo"),
    ),
    fail: assign((_, failure: Failure) => ({ failure })),
  },
}).createMachine({
  id: "road",
  context: ({ input: { base, road = base.road } }) => ({
    base,
    road,
    past: [],
    future: [],
    theirs: null,
    failure: null,
  }),
  initial: "checking",
  on: EDITS,
  states: {
    checking: {
      entry: assign({ theirs: null, failure: null }),
      always: [{ guard: hasChanges, target: "saving" }, "saved"],
    },
    saved: {
      on: {
        ...EDITS_THEN_WAIT,
        resume: {
          target: "checking",
          actions: assign(({ event: { base, road } }) => ({ base, road, past: [], future: [] })),
        },
        arrived: {
          guard: ({ context, event }) => event.saved.versionNumber > context.base.versionNumber,
          actions: assign(({ context, event }) => merged(context, event.saved)),
        },
      },
    },
    typing: { after: { [SAVE_AFTER_MS]: "checking" }, on: { ...EDITS_THEN_WAIT, saveNow: "checking" } },
    saving: {
      invoke: {
        src: "save",
        input: ({ context: { base, road } }) => ({ base, road }),
        onDone: [
          {
            guard: ({ context, event }) => context.road === event.output.road,
            target: "saved",
            actions: assign({ base: ({ event }) => event.output }),
          },
          { target: "typing", actions: assign({ base: ({ event }) => event.output }) },
        ],
        onError: [{ guard: (args) => failed(args).code === ERRORS.roadClash.code, target: "comparing" }, ...onFailure],
      },
    },
    comparing: {
      invoke: {
        src: "fetchNewest",
        onDone: { target: "clash", actions: assign({ theirs: ({ event }) => event.output }) },
        onError: [...onFailure],
      },
    },
    clash: {
      always: {
        guard: ({ context }) => clashesOf(context, context.theirs!).length === 0,
        target: "checking",
        actions: assign(({ context }) => merged(context, context.theirs!)),
      },
      on: {
        keepMine: {
          target: "checking",
          actions: assign(({ context }) => merged(context, context.theirs!)),
        },
        takeTheirs: {
          target: "checking",
          // As a step, so that what was typed is one undo away.
          actions: assign(({ context }) =>
            changed(merged(context, context.theirs!), settled(context, context.theirs!, "theirs")),
          ),
        },
      },
    },
    waiting: { after: { [RETRY_MS]: "checking" }, on: { saveNow: "checking" } },
    refused: {
      on: {
        ...EDITS_THEN_WAIT,
        saveNow: "checking",
        discard: { target: "checking", actions: assign(({ context }) => changed(context, context.base.road)) },
      },
    },
  },
});
