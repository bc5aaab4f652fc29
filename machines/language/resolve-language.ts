import { FALLBACK_LANGUAGE, type Language, LANGUAGES } from "#core/contract/languages.ts";

export type Direction = "ltr" | "rtl";
export type TextOverrides = Partial<Record<Language, Record<string, string>>>;

export interface Preferences {
  /** The page's whole address. */
  address: string;
  cookie: string | null;
  browser: string | null;
}

const QUERY_NAMES = ["language", "lang"];
const RIGHT_TO_LEFT = ["he", "ar", "fa", "ku"];

const prefixOf = (locale: string) => locale.toLowerCase().replace(/[-_].*/, "");

function matchLanguage(locale: string): Language | undefined {
  return LANGUAGES.find(({ key }) => prefixOf(key) === prefixOf(locale))?.key;
}

export function directionOf(locale: string): Direction {
  return RIGHT_TO_LEFT.includes(prefixOf(locale)) ? "rtl" : "ltr";
}

export function languageOfRegion(locationCenterCode: string | null): Language {
  return locationCenterCode === "ZH" ? "zh-CN" : FALLBACK_LANGUAGE;
}

/** The language is null when only the region can decide it. */
export function resolvePreferences({ address, cookie, browser }: Preferences): {
  language: Language | null;
  direction: Direction;
} {
  const query = new URL(address).searchParams;
  const asked = [...QUERY_NAMES.map((name) => query.get(name)), cookie].filter((locale) => locale !== null);
  const language = [...asked, browser ?? ""].map(matchLanguage).find(Boolean) ?? null;
  // A right-to-left locale has no texts of its own, so it turns the layout only for someone who asked for it by name.
  return { language, direction: directionOf(asked[0] ?? "") };
}

/** The address with no language in its query, nor in that of the address to which sign-on will return. */
export function withoutLanguage(address: string): string {
  const url = new URL(address);
  for (const name of QUERY_NAMES) if (url.searchParams.has(name)) url.searchParams.delete(name);
  const redirect = url.searchParams.get("redirect");
  if (redirect?.startsWith(`${url.origin}/`)) url.searchParams.set("redirect", withoutLanguage(redirect));
  return url.href;
}

/** Sorts an object keyed by language code, then by message key, into our locales. Anything else in it is left out. */
export function overridesOf(served: unknown): TextOverrides {
  const overrides: TextOverrides = {};
  for (const [code, texts] of entriesOf(served)) {
    const language = matchLanguage(code);
    const usable = entriesOf(texts).filter((entry): entry is [string, string] => typeof entry[1] === "string");
    if (language) overrides[language] = { ...overrides[language], ...Object.fromEntries(usable) };
  }
  return overrides;
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}
