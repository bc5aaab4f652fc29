import { expect, it } from "vitest";
import { languageOfSpelling } from "#core/contract/public-pages.ts";

it.each([
  ["zh-CN", "zh zh-CN zh_cn ZH_CN zh-Hans-CN zh_CN_#Hans zh-rCN zh-TW cn zhCN"],
  ["en-US", "en EN en-US en_GB eng English"],
  ["ru-RU", "ru ru-RU ru_ru ru_RU.UTF-8 rus"],
  [undefined, "de fr-FR rue enm undefined -"],
])("knows the spellings of %s", (language, spellings) => {
  expect(spellings.split(" ").filter((spelling) => languageOfSpelling(spelling) !== language)).toEqual([]);
});
