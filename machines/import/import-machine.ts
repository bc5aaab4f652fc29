import { assign, setup } from "xstate";
import type { ImportChoices } from "#core/contract/schemas/imports.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { MergeMode } from "#core/survey/merge/prepare.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { type Failure, withFailure } from "#machines/failure.ts";
import { port } from "#machines/port.ts";

/** Changes that follow each other this closely are reviewed once. */
export const TYPING_PAUSE_MS = 150;

/** Settings that change what the columns are, so that roles chosen before them no longer hold. */
const RESHAPING = ["format", "delimiter", "sheet"] as const;

export interface ImportRun extends ImportChoices {
  replaceLayerId?: string;
  /** The layer that the new one is then to be merged into. Null where the user wants it apart. */
  merge?: { targetId: string; mode: MergeMode } | null;
}

interface Context {
  /** Only what the user has set: the rest stays detected. */
  choices: ImportChoices;
  review: ImportReview | null;
  failure: Failure | null;
  replaceLayerId?: string;
  merge?: ImportRun["merge"];
}

type Event =
  | { type: "set"; settings: ReadSettings }
  | { type: "useSystem"; system: CoordinateSystem | null }
  | { type: "applyFix"; index: number }
  | { type: "detectAgain" }
  | { type: "retry" }
  | { type: "confirm"; replaceLayerId?: string; merge?: ImportRun["merge"] };

function merged({ columns, ...earlier }: ReadSettings, change: ReadSettings): ReadSettings {
  const reshaped = RESHAPING.some((setting) => setting in change);
  return { ...earlier, ...(columns && !reshaped && { columns }), ...change };
}

/** The import dialog. Only a review of the present choices can be confirmed, so what is imported is what was shown. */
export const importMachine = setup({
  types: { context: {} as Context, events: {} as Event, input: {} as ImportChoices },
  actors: { review: port<ImportReview, ImportChoices>(), run: port<unknown, ImportRun>() },
  guards: {
    importable: ({ context: { review } }) => review !== null && review.refusal === null && review.report.kept > 0,
  },
}).createMachine({
  id: "import",
  context: ({ input: { settings, system } }) => ({ choices: { settings, system }, review: null, failure: null }),
  initial: "choosing",
  states: {
    choosing: {
      initial: "reviewing",
      on: {
        set: {
          target: ".changed",
          actions: assign({
            choices: ({ context: { choices }, event }) => ({
              ...choices,
              settings: merged(choices.settings, event.settings),
            }),
          }),
        },
        useSystem: {
          target: ".changed",
          actions: assign({ choices: ({ context, event }) => ({ ...context.choices, system: event.system }) }),
        },
        detectAgain: {
          target: ".changed",
          actions: assign({ choices: ({ context }) => ({ ...context.choices, settings: {} }) }),
        },
      },
      states: {
        changed: { after: { [TYPING_PAUSE_MS]: "reviewing" } },
        reviewing: {
          entry: assign({ failure: null }),
          invoke: {
            src: "review",
            input: ({ context }) => context.choices,
            onDone: { target: "reviewed", actions: assign({ review: ({ event }) => event.output }) },
            onError: { target: "failed", actions: assign(withFailure) },
          },
        },
        reviewed: {
          on: {
            applyFix: {
              guard: ({ context, event }) => context.review?.fixes[event.index] !== undefined,
              target: "reviewing",
              actions: assign({
                choices({ context, event }) {
                  const { settings, system } = context.review!.fixes[event.index]!;
                  return { settings: { ...context.choices.settings, ...settings }, system };
                },
              }),
            },
            confirm: {
              guard: "importable",
              target: "#import.starting",
              actions: assign(({ event: { replaceLayerId, merge } }) => ({ replaceLayerId, merge, failure: null })),
            },
          },
        },
        failed: { on: { retry: "reviewing" } },
      },
    },
    starting: {
      invoke: {
        src: "run",
        input: ({ context: { review, choices, replaceLayerId, merge } }) => ({
          settings: review!.settings,
          system: review!.placement ? choices.system : null,
          replaceLayerId,
          merge,
        }),
        onDone: "started",
        onError: { target: "choosing.reviewed", actions: assign(withFailure) },
      },
    },
    started: { type: "final" },
  },
});
