import { assign, enqueueActions, setup } from "xstate";
import { ERRORS } from "#core/contract/errors.ts";
import { type Failure, failureOf, isUnreachable } from "#machines/failure.ts";
import { effect, port } from "#machines/port.ts";
import {
  afterChoosing,
  afterComparing,
  afterDiscarding,
  afterSaving,
  type Current,
  nextToSend,
  type Side,
  type VersionMark,
  type WaitingEdit,
  withEdit,
} from "./waiting-edit.ts";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
/** How long the tab that made an edit has to send it, before this one does. */
export const TAKE_OVER_MS = 3000;

interface Context {
  /** The oldest first. */
  edits: WaitingEdit[];
  /** As it was when it was sent. */
  sent: WaitingEdit | null;
  /** Attempts in a row that have not reached the server. */
  misses: number;
}

type Event =
  | { type: "add"; edit: WaitingEdit }
  /** What storage had when the user signed in. */
  | { type: "restore"; edits: WaitingEdit[] }
  /** Another tab has changed an edit or, with null, is done with it. */
  | { type: "elsewhere"; id: string; edit: WaitingEdit | null }
  | { type: "choose"; id: string; featureIds: number[]; side: Side; newId: string }
  | { type: "retry" | "discard"; ids: string[] }
  | { type: "online" | "signedOut" };

/** A 401 waits too: the edit is sent once its user has signed in again. */
const mayPass = (failure: Failure) => isUnreachable(failure) || failure.status === 401;

const withRefusal = (edits: WaitingEdit[], ids: string[], refusal: Failure | null) =>
  edits.map((edit) => (ids.includes(edit.id) ? { ...edit, refusal } : edit));

const outboxSetup = setup({
  types: { context: {} as Context, events: {} as Event },
  actors: { send: port<VersionMark, WaitingEdit>(), compare: port<Current, WaitingEdit>() },
  guards: { hasNext: ({ context }) => nextToSend(context.edits) !== undefined },
  delays: { retry: ({ context }) => Math.min(FIRST_RETRY_MS * 2 ** (context.misses - 1), LONGEST_RETRY_MS) },
  actions: {
    keep: effect<WaitingEdit>(),
    forget: effect<{ id: string }>(),
    askUser: effect<WaitingEdit>(),
  },
}).extend({
  actions: {
    /** Every change that this tab makes to the list passes here, and so reaches storage. */
    become: enqueueActions(({ context, enqueue }, edits: WaitingEdit[]) => {
      const was = new Map(context.edits.map((edit) => [edit.id, edit]));
      // `extend` does not pass on the types of the effects above.
      const run = enqueue as unknown as (effect: { type: "keep" | "forget" | "askUser"; params: object }) => void;
      enqueue.assign({ edits });
      for (const edit of edits) {
        const earlier = was.get(edit.id);
        was.delete(edit.id);
        if (edit === earlier) continue;
        run({ type: "keep", params: edit });
        const isNews = earlier && (edit.clashes.length > earlier.clashes.length || (edit.refusal && !earlier.refusal));
        if (isNews) run({ type: "askUser", params: edit });
      }
      for (const id of was.keys()) run({ type: "forget", params: { id } });
    }),
  },
});

type Failed = { context: Context; event: { error: unknown } };

const onFailure = [
  { guard: ({ event }: Failed) => mayPass(failureOf(event.error)), target: "waiting" },
  {
    target: "idle",
    actions: {
      type: "become",
      params: ({ context: { edits, sent }, event }: Failed) => withRefusal(edits, [sent!.id], failureOf(event.error)),
    },
  },
] as const;

const heard = ({ edits }: Context, { id, edit }: Extract<Event, { type: "elsewhere" }>) => ({
  edits: edit ? withEdit(edits, edit) : edits.filter((each) => each.id !== id),
});

/** Sends one user's edits in their order, one at a time. None leaves the list until it is saved or the user says so. */
export const outboxMachine = outboxSetup.createMachine({
  id: "outbox",
  context: { edits: [], sent: null, misses: 0 },
  initial: "idle",
  on: {
    add: { actions: { type: "become", params: ({ context, event }) => withEdit(context.edits, event.edit) } },
    restore: {
      actions: assign(({ context, event }) => ({
        edits: context.edits.reduce(withEdit, event.edits.reduce(withEdit, [])),
      })),
    },
    elsewhere: { actions: assign(({ context, event }) => heard(context, event)) },
    choose: {
      actions: {
        type: "become",
        params: ({ context, event }) =>
          afterChoosing(context.edits, event.id, event.featureIds, event.side, event.newId),
      },
    },
    retry: { actions: { type: "become", params: ({ context, event }) => withRefusal(context.edits, event.ids, null) } },
    discard: {
      actions: {
        type: "become",
        params: ({ context, event }) => afterDiscarding(context.edits, event.ids),
      },
    },
    signedOut: { target: ".idle", actions: assign({ edits: [] }) },
  },
  states: {
    idle: {
      entry: assign({ sent: null, misses: 0 }),
      always: { guard: "hasNext", target: "sending" },
      on: { elsewhere: { target: "standingBy", actions: assign(({ context, event }) => heard(context, event)) } },
    },
    standingBy: {
      after: { [TAKE_OVER_MS]: "idle" },
      always: { guard: ({ context }) => !nextToSend(context.edits), target: "idle" },
      on: {
        add: {
          target: "idle",
          actions: { type: "become", params: ({ context, event }) => withEdit(context.edits, event.edit) },
        },
      },
    },
    sending: {
      entry: assign(({ context }) => ({ sent: nextToSend(context.edits)! })),
      invoke: {
        src: "send",
        input: ({ context }) => context.sent!,
        onDone: {
          target: "idle",
          actions: {
            type: "become",
            params: ({ context, event }) => afterSaving(context.edits, context.sent!, event.output),
          },
        },
        onError: [
          { guard: ({ event }) => failureOf(event.error).code === ERRORS.editClash.code, target: "comparing" },
          ...onFailure,
        ],
      },
    },
    comparing: {
      invoke: {
        src: "compare",
        input: ({ context }) => context.sent!,
        onDone: {
          target: "idle",
          actions: {
            type: "become",
            params: ({ context, event }) => afterComparing(context.edits, context.sent!, event.output),
          },
        },
        onError: [...onFailure],
      },
    },
    waiting: {
      entry: assign(({ context }) => ({ misses: context.misses + 1 })),
      always: { guard: ({ context }) => !nextToSend(context.edits), target: "idle" },
      after: { retry: "sending" },
      on: { online: "sending" },
    },
  },
});
