import { createInstance } from "i18next";
import { initReactI18next } from "react-i18next";
import { FALLBACK_LANGUAGE, type Language, LANGUAGES } from "#core/contract/languages.ts";
import { CONTRACT_TEXTS } from "#core/contract/texts/index.ts";

export const NAMESPACE = "translation";

const AREA_FILES = import.meta.glob<object>("./locales/*/*.json", { eager: true, import: "default" });

/** A file's name is the first segment of its keys. */
function textsOf(language: Language): object {
  const folder = `./locales/${language}/`;
  const areas = Object.entries(AREA_FILES)
    .filter(([path]) => path.startsWith(folder))
    .map(([path, texts]) => [path.slice(folder.length, -".json".length), texts]);
  return { ...CONTRACT_TEXTS[language], ...Object.fromEntries(areas) };
}

export const i18n = createInstance();

void i18n.use(initReactI18next).init({
  resources: Object.fromEntries(LANGUAGES.map(({ key }) => [key, { [NAMESPACE]: textsOf(key) }])),
  lng: FALLBACK_LANGUAGE,
  fallbackLng: FALLBACK_LANGUAGE,
  initAsync: false,
  // React escapes what it renders.
  interpolation: { escapeValue: false },
  // The operator's overrides arrive after the first render.
  react: { bindI18nStore: "added" },
});
