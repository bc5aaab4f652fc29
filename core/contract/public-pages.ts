import type { Language } from "./languages.ts";

/** Each is also the name of its Markdown file. */
export const PUBLIC_PAGES = [
  "uav-privacy",
  "uav-service",
  "uav-liftban",
  "ship-privacy",
  "ship-service",
  "notice-updatesim",
] as const;

export type PublicPageName = (typeof PUBLIC_PAGES)[number];

const SPELLINGS: Record<Language, string[]> = {
  "zh-CN": ["zh", "cn", "zhcn", "zho", "chi", "chs", "chinese"],
  "en-US": ["en", "enus", "eng", "english"],
  "ru-RU": ["ru", "ruru", "rus", "russian"],
};

/** The language of a tag as apps spell it: `zh`, `zh_cn`, `zh-Hans-CN`, `ru_RU.UTF-8`, `eng`. */
export function languageOfSpelling(spelling: string): Language | undefined {
  const first = spelling
    .trim()
    .toLowerCase()
    .split(/[^a-z]/)[0]!;
  return (Object.keys(SPELLINGS) as Language[]).find((language) => SPELLINGS[language].includes(first));
}
