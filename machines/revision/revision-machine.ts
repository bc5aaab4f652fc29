import { assign, setup } from "xstate";
import { port } from "#machines/port.ts";

export type Save = () => Promise<unknown>;

/**
 * A change that is drafted, looked over and then saved whole: a correction, or the unlocked control list. A draft
 * outlasts its form, so the user can go and select points, and a failure loses nothing that was typed.
 */
export function revisionMachine<Draft>(id: string) {
  type Context = { draft: Draft | null; error: Error | null };
  type Event = { type: "begin" | "change"; draft: Draft } | { type: "save"; save: Save } | { type: "cancel" };
  return setup({
    types: { context: {} as Context, events: {} as Event },
    actors: { save: port<unknown, Save>() },
    actions: { take: assign(({ event }) => ({ draft: "draft" in event ? event.draft : null, error: null })) },
  }).createMachine({
    id,
    context: { draft: null, error: null },
    initial: "resting",
    states: {
      resting: { entry: "take", on: { begin: { target: "drafting", actions: "take" } } },
      drafting: {
        on: { begin: { actions: "take" }, change: { actions: "take" }, save: "saving", cancel: "resting" },
      },
      saving: {
        invoke: {
          src: "save",
          input: ({ event }: { event: Event }) => (event as Extract<Event, { type: "save" }>).save,
          onDone: "resting",
          onError: { target: "drafting", actions: assign({ error: ({ event }) => event.error as Error }) },
        },
      },
    },
  });
}
