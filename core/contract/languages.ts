export const LANGUAGES = [
  { key: "zh-CN", name: "简体中文" },
  { key: "en-US", name: "English" },
  { key: "ru-RU", name: "Русский" },
] as const;

export type Language = (typeof LANGUAGES)[number]["key"];

export const FALLBACK_LANGUAGE: Language = "en-US";

/** What `Content-Language` says when no language has been chosen. */
export const DEFAULT_CONTENT_LANGUAGE: Language = "zh-CN";

export function isLanguage(key: unknown): key is Language {
  return LANGUAGES.some((language) => language.key === key);
}
