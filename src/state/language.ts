import { shallowEqual, useSelector } from "@xstate/react";
import { navigate } from "wouter/use-browser-location";
import { createActor, fromPromise } from "xstate";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import type { Language } from "#core/contract/languages.ts";
import { type Choice, choiceOf, languageMachine } from "#machines/language/language-machine.ts";
import { type Preferences, withoutLanguage } from "#machines/language/resolve-language.ts";
import { replyError } from "#src/api/error-catalogue.ts";
import { http, setContentLanguage } from "#src/api/http.ts";
import { cookieStore } from "#src/api/storage.ts";
import { i18n, NAMESPACE } from "#src/i18n/i18n.ts";

export const languageActor = createActor(
  languageMachine.provide({
    actors: {
      readPreferences: fromPromise<Preferences, undefined>(async () => ({
        address: location.href,
        cookie: cookieStore.language.get(),
        browser: navigator.language,
      })),
      fetchOverrides: fromPromise<unknown, undefined>(async () => {
        const { ok, status, _data } = await http(STREAM_PATHS.languageTexts);
        if (!ok) throw replyError(status, _data);
        return _data;
      }),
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
        for (const [language, texts] of Object.entries(overrides)) i18n.addResources(language, NAMESPACE, texts);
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
