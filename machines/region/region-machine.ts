import { assign, setup } from "xstate";
import type { Region } from "#core/contract/schemas/brands.ts";
import { type Failure, withFailure } from "#machines/failure.ts";
import { effect, port } from "#machines/port.ts";

const LIST_RETRY_MS = 10_000;
/** A region that takes longer than this to say a word is no place to move to. */
const ANSWER_MS = 10_000;
const KEEPING_MS = 10_000;

/** What the current region does not have yet. */
export interface Unfinished {
  uploads: number;
  edits: number;
}

interface RegionContext {
  /** The prefix of this tab's region. A change loads the page anew, so it never moves. */
  current: string;
  regions: Region[];
  target: string;
  unfinished: Unfinished;
  /** Null where the target gave no reason. */
  failure: Failure | null;
}

type RegionEvent = { type: "choose"; prefix: string } | { type: "confirm" } | { type: "stay" };

export const regionMachine = setup({
  types: {
    input: {} as { current: string },
    context: {} as RegionContext,
    events: {} as RegionEvent,
    /** The region-change loading flag. */
    tags: {} as "changing",
  },
  actors: {
    fetchRegions: port<Region[]>(),
    askRegion: port<unknown, { prefix: string }>(),
    countUnfinished: port<Unfinished>(),
    /** Resolves once the browser has stored all that is unfinished. */
    keepUnfinished: port<unknown>(),
  },
  actions: {
    /** Stops all sending, stores the prefix, empties the cache and loads the page anew. */
    enter: effect<{ prefix: string }>(),
  },
  guards: {
    isAnother: ({ context: { regions, current }, event }) =>
      event.type === "choose" && event.prefix !== current && regions.some(({ prefix }) => prefix === event.prefix),
    isWithdrawn: ({ context: { regions, current } }) =>
      current !== "" && !regions.some(({ prefix }) => prefix === current),
  },
  delays: { listRetry: LIST_RETRY_MS, answer: ANSWER_MS, keeping: KEEPING_MS },
}).createMachine({
  id: "region",
  context: ({ input }) => ({ ...input, regions: [], target: "", unfinished: { uploads: 0, edits: 0 }, failure: null }),
  initial: "listing",
  states: {
    listing: {
      invoke: {
        src: "fetchRegions",
        onDone: { target: "listed", actions: assign({ regions: ({ event }) => event.output }) },
        onError: "unlisted",
      },
    },
    unlisted: { after: { listRetry: "listing" } },
    // No switcher would lead out of a region that the operator has taken away.
    listed: { always: [{ guard: "isWithdrawn", target: "left" }, { target: "settled" }] },
    settled: {
      on: {
        choose: { guard: "isAnother", target: "asking", actions: assign({ target: ({ event }) => event.prefix }) },
      },
    },
    asking: {
      tags: "changing",
      entry: assign({ failure: null }),
      invoke: {
        src: "askRegion",
        input: ({ context }) => ({ prefix: context.target }),
        onDone: "counting",
        onError: { target: "unanswered", actions: assign(withFailure) },
      },
      after: { answer: "unanswered" },
      on: { stay: "settled" },
    },
    unanswered: { on: { confirm: "asking", stay: "settled" } },
    counting: {
      tags: "changing",
      invoke: {
        src: "countUnfinished",
        onDone: [
          { guard: ({ event }) => event.output.uploads + event.output.edits === 0, target: "keeping" },
          { target: "confirming", actions: assign({ unfinished: ({ event }) => event.output }) },
        ],
        onError: "unkept",
      },
    },
    confirming: { on: { confirm: "keeping", stay: "settled" } },
    keeping: {
      tags: "changing",
      invoke: { src: "keepUnfinished", onDone: "left", onError: "unkept" },
      after: { keeping: "unkept" },
      on: { stay: "settled" },
    },
    unkept: { on: { confirm: "asking", stay: "settled" } },
    left: { tags: "changing", entry: { type: "enter", params: ({ context }) => ({ prefix: context.target }) } },
  },
});
