import { assign, enqueueActions, setup } from "xstate";
import { FALLBACK_LANGUAGE, isLanguage, type Language } from "#core/contract/languages.ts";
import { effect, port } from "#machines/port.ts";
import {
  type Direction,
  directionOf,
  languageOfRegion,
  overridesOf,
  type Preferences,
  resolvePreferences,
  type TextOverrides,
} from "./resolve-language.ts";

export interface Choice {
  language: Language;
  direction: Direction;
}

interface LanguageContext {
  language: Language | null;
  direction: Direction;
  /** What the region would choose, once it is known. */
  regionLanguage: Language | null;
}

type LanguageEvent =
  /** The code is null when the client environment could not be loaded. */
  { type: "region"; locationCenterCode: string | null } | { type: "change"; language: Language; reload?: boolean };

export const choiceOf = ({ language, regionLanguage, direction }: LanguageContext): Choice => ({
  language: language ?? regionLanguage ?? FALLBACK_LANGUAGE,
  direction,
});

export const languageMachine = setup({
  types: { context: {} as LanguageContext, events: {} as LanguageEvent },
  actors: {
    readPreferences: port<Preferences>(),
    fetchOverrides: port<unknown>(),
  },
  actions: {
    apply: effect<Choice>(),
    /** Saves the cookie, and takes out of the address any language that would outrank it. */
    remember: effect<{ language: Language }>(),
    reload: effect(),
    addOverrides: effect<TextOverrides>(),
    logFailure: effect<{ error: unknown }>(),
  },
  guards: {
    hasPreference: ({ context }) => context.language !== null,
    knowsRegion: ({ context }) => context.regionLanguage !== null,
    isSupported: ({ event }) => event.type === "change" && isLanguage(event.language),
  },
}).createMachine({
  id: "language",
  context: { language: null, direction: "ltr", regionLanguage: null },
  type: "parallel",
  states: {
    choice: {
      initial: "reading",
      on: {
        region: { actions: assign({ regionLanguage: ({ event }) => languageOfRegion(event.locationCenterCode) }) },
        change: {
          guard: "isSupported",
          target: ".ready",
          actions: enqueueActions(({ event: { language, reload = true }, enqueue }) => {
            enqueue.assign({ language, direction: directionOf(language) });
            enqueue({ type: "remember", params: { language } });
            if (reload) enqueue("reload");
          }),
        },
      },
      states: {
        reading: {
          invoke: {
            src: "readPreferences",
            onDone: { target: "resolving", actions: assign(({ event }) => resolvePreferences(event.output)) },
            onError: {
              target: "resolving",
              actions: { type: "logFailure", params: ({ event }) => ({ error: event.error }) },
            },
          },
        },
        resolving: {
          always: [
            { guard: "hasPreference", target: "ready" },
            { guard: "knowsRegion", target: "ready" },
          ],
        },
        ready: {
          entry: [
            assign(({ context }) => choiceOf(context)),
            { type: "apply", params: ({ context }) => choiceOf(context) },
          ],
        },
      },
    },
    overrides: {
      initial: "fetching",
      states: {
        fetching: {
          invoke: {
            src: "fetchOverrides",
            onDone: {
              target: "added",
              actions: { type: "addOverrides", params: ({ event }) => overridesOf(event.output) },
            },
            onError: {
              target: "unavailable",
              actions: { type: "logFailure", params: ({ event }) => ({ error: event.error }) },
            },
          },
        },
        added: {},
        unavailable: {},
      },
    },
  },
});
