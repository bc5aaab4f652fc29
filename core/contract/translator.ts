import { createInstance } from "i18next";
import type { TextParams } from "#core/geodesy/refusal.ts";
import type { Language } from "./languages.ts";
import { CONTRACT_TEXTS } from "./texts/index.ts";

const texts = createInstance();
void texts.init({
  resources: Object.fromEntries(
    Object.entries(CONTRACT_TEXTS).map(([language, translation]) => [language, { translation }]),
  ),
  fallbackLng: "en-US",
  initAsync: false,
  interpolation: { escapeValue: false },
});

/** The text of an error or a note, for the server and the command line. The client adds these texts to its own. */
export function translate(
  language: Language,
  key: `errors.${string}` | `notes.${string}`,
  params: TextParams = {},
): string {
  const count = typeof params.count === "number" ? params.count : undefined;
  return texts.t(key, { lng: language, replace: params, count, defaultValue: key });
}
