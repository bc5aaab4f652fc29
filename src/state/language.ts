import { shallowEqual, useSelector } from "@xstate/react";
import { navigate } from "wouter/use-browser-location";
import { createActor, fromPromise } from "xstate";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { type Language, LANGUAGES } from "#core/contract/languages.ts";
import { type Choice, choiceOf, languageMachine } from "#machines/language/language-machine.ts";
import {
  overridesOf,
  type Preferences,
  type TextOverrides,
  withoutLanguage,
} from "#machines/language/resolve-language.ts";
import { BRAND_QUERY } from "#src/api/brand.ts";
import { replyError } from "#src/api/error-catalogue.ts";
import { http, setContentLanguage } from "#src/api/http.ts";
import { overriddenTexts } from "#src/api/overridden-texts.ts";
import { cookieStore, currentRegion } from "#src/api/storage.ts";
import { i18n, NAMESPACE } from "#src/i18n/i18n.ts";

/** A region that is down must not hold back the site's own texts for long. */
const REGION_TEXTS_MS = 3000;

async function fetchTexts(region: string, signal?: AbortSignal): Promise<TextOverrides> {
  const { ok, status, _data } = await http(region + STREAM_PATHS.languageTexts, {
    query: BRAND_QUERY,
    signal,
    anonymous: true,
  });
  if (!ok) throw replyError(status, _data);
  return overridesOf(_data);
}

/** The site's, and over them those of the current region. */
async function fetchOverrides(): Promise<TextOverrides> {
  const region = currentRegion();
  const [site, regional] = await Promise.all([
    fetchTexts(""),
    region ? fetchTexts(region, AbortSignal.timeout(REGION_TEXTS_MS)).catch(() => null) : null,
  ]);
  return Object.fromEntries(LANGUAGES.map(({ key }) => [key, { ...site[key], ...regional?.[key] }]));
}

export const languageActor = createActor(
  languageMachine.provide({
    actors: {
      readPreferences: fromPromise<Preferences, undefined>(async () => ({
        address: location.href,
        cookie: cookieStore.language.get(),
        browser: navigator.language,
      })),
      fetchOverrides: fromPromise<unknown, undefined>(fetchOverrides),
    },
    actions: {
      apply(_, { language, direction }) {
        Object.assign(document.documentElement, { lang: language, dir: direction });
        setContentLanguage(language);
        void i18n.changeLanguage(language);
      },
      remember(_, { language }) {
        cookieStore.language.set(language);
        const address = withoutLanguage(location.href);
        if (address !== location.href) navigate(address, { replace: true });
      },
      reload: () => location.reload(),
      addOverrides(_, overrides) {
        for (const [language, texts] of Object.entries(overrides)) {
          i18n.addResources(language, NAMESPACE, texts);
          for (const key of Object.keys(texts)) overriddenTexts.add(`${language} ${key}`);
        }
      },
      logFailure: (_, { error }) => console.warn("Could not load language settings.", error),
    },
  }),
);

export function useLanguage(): Choice & { ready: boolean } {
  return useSelector(
    languageActor,
    (snapshot) => ({ ready: snapshot.matches({ choice: "ready" }), ...choiceOf(snapshot.context) }),
    shallowEqual,
  );
}

/** Without a reload, so that uploads and the view survive. */
export function changeLanguage(language: Language): void {
  languageActor.send({ type: "change", language, reload: false });
}
