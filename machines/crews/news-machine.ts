import { assign, setup } from "xstate";
import type { CrewNews } from "#core/contract/schemas/crews.ts";
import { type Failure, withFailure } from "#machines/failure.ts";
import { effect, port } from "#machines/port.ts";

export const ASK_MS = 1000;
export const ASK_AFTER_FAILURE_MS = 3000;

interface Context {
  spaceId: string;
  /** The last news that has been heard. Asking from there loses nothing to a broken connection. */
  after?: number;
  failure: Failure | null;
}

/** Follows a space's devices for as long as they are on the map. */
export const newsMachine = setup({
  types: { context: {} as Context, events: {} as { type: "follow"; spaceId: string } | { type: "rest" } },
  actors: { ask: port<CrewNews, { spaceId: string; after?: number }>() },
  actions: { hear: effect<{ spaceId: string; news: CrewNews }>() },
}).createMachine({
  id: "crewNews",
  context: { spaceId: "", failure: null },
  initial: "resting",
  on: {
    rest: ".resting",
    follow: {
      target: ".asking",
      actions: assign(({ context, event: { spaceId } }) => ({
        spaceId,
        after: spaceId === context.spaceId ? context.after : undefined,
        failure: null,
      })),
    },
  },
  states: {
    resting: {},
    asking: {
      invoke: {
        src: "ask",
        input: ({ context: { spaceId, after } }) => ({ spaceId, after }),
        onDone: {
          target: "waiting",
          actions: [
            assign(({ event }) => ({ after: event.output.sequence, failure: null })),
            { type: "hear", params: ({ context, event }) => ({ spaceId: context.spaceId, news: event.output }) },
          ],
        },
        onError: { target: "offline", actions: assign(withFailure) },
      },
    },
    waiting: { after: { [ASK_MS]: "asking" } },
    offline: { after: { [ASK_AFTER_FAILURE_MS]: "asking" } },
  },
});
