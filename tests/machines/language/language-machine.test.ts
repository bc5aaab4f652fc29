import { describe, expect, it } from "vitest";
import { languageMachine } from "#machines/language/language-machine.ts";
import { directionOf, withoutLanguage } from "#machines/language/resolve-language.ts";
import { drive, failure } from "#tests/machines/drive.ts";

function start(query = "", cookie: string | null = null, browser: string | null = "de-DE") {
  const language = drive(languageMachine);
  language.succeed("readPreferences", { address: `https://survey.example/folder${query}`, cookie, browser });
  return language;
}

describe("resolution", () => {
  it.each([
    ["the query first", "?language=ru-RU", "zh-CN", "en-US", "ru-RU"],
    ["lang as well as language", "?lang=zh-CN", "ru-RU", "en-US", "zh-CN"],
    ["then the cookie", "", "zh-CN", "ru", "zh-CN"],
    ["the cookie when the query's is not supported", "?language=fr-FR", "ru-RU", "en", "ru-RU"],
    ["then the browser: ru", "", null, "ru", "ru-RU"],
    ["the browser by prefix: zh-TW", "", null, "zh-TW", "zh-CN"],
    ["the browser by prefix: en-GB", "?language=", "nonsense", "en-GB", "en-US"],
  ])("takes %s, without waiting for the region", (_, query, cookie, browser, language) => {
    expect(start(query, cookie, browser).given("apply")).toEqual([{ language, direction: "ltr" }]);
  });

  it.each([
    ["ZH", "zh-CN"],
    ["EU", "en-US"],
    [null, "en-US"],
  ])("falls to the region: %s gives %s", (locationCenterCode, expected) => {
    const language = start("", null, "rue");
    expect(language.given("apply")).toEqual([]);
    language.send({ type: "region", locationCenterCode });
    expect(language.given("apply")).toEqual([{ language: expected, direction: "ltr" }]);
  });

  it("lets no region outrank a preference, though it is known first", () => {
    const language = drive(languageMachine);
    language.send({ type: "region", locationCenterCode: "ZH" });
    language.succeed("readPreferences", { address: "https://survey.example/", cookie: null, browser: "ru" });
    expect(language.given("apply")).toEqual([{ language: "ru-RU", direction: "ltr" }]);
  });

  it("goes on to the region when the preferences cannot be read", () => {
    const language = drive(languageMachine);
    language.fail("readPreferences", new Error("blocked"));
    language.send({ type: "region", locationCenterCode: "ZH" });
    expect(language.given("apply")).toEqual([{ language: "zh-CN", direction: "ltr" }]);
  });

  it("saves nothing and reloads nothing", () => {
    const language = start("?language=ru-RU");
    expect([language.given("remember"), language.given("reload")]).toEqual([[], []]);
  });
});

describe("direction", () => {
  it.each(["he", "ar", "fa", "ku", "ar-EG", "he_IL"])("is right to left for %s", (locale) => {
    expect(directionOf(locale)).toBe("rtl");
  });

  it.each(["zh-CN", "en-US", "ru-RU", "arn", ""])("is left to right for '%s'", (locale) => {
    expect(directionOf(locale)).toBe("ltr");
  });

  it("turns for a locale asked for by name, not for the browser's", () => {
    expect(start("?lang=ar", null, "en").given("apply")).toEqual([{ language: "en-US", direction: "rtl" }]);
    expect(start("", "en-US", "ar").given("apply")).toEqual([{ language: "en-US", direction: "ltr" }]);
  });
});

describe("a change", () => {
  it.each([
    [undefined, ["remember", "reload", "apply"]],
    [true, ["remember", "reload", "apply"]],
    [false, ["remember", "apply"]],
  ])("with reload: %s does %j", (reload, effects) => {
    const language = start("?lang=ar", "en-US");
    const before = language.simulator.log.length + 1;
    language.send({ type: "change", language: "ru-RU", reload });
    expect(language.simulator.log.slice(before).map(({ name }) => name)).toEqual(effects);
    expect(language.given("apply").at(-1)).toEqual({ language: "ru-RU", direction: "ltr" });
  });

  it("to an unsupported language is ignored", () => {
    const language = start("", "en-US");
    language.send({ type: "change", language: "fr-FR" });
    expect([language.given("remember"), language.given("apply").length]).toEqual([[], 1]);
  });

  it("cannot be undone by the address, nor by the one to which sign-on returns", () => {
    const redirect = encodeURIComponent("https://survey.example/map?lang=ru&project=1");
    const url = new URL(withoutLanguage(`https://survey.example/sign-in?language=ru-RU&redirect=${redirect}#top`));
    expect([...url.searchParams, url.hash]).toEqual([["redirect", "https://survey.example/map?project=1"], "#top"]);
  });
});

describe("the operator's texts", () => {
  it("become one map for each supported locale", () => {
    const language = start("", "en-US");
    language.succeed("fetchOverrides", { zh: { a: "甲" }, "ru-RU": { "b.c": "Б", d: 4 }, fr: { a: "A" }, en_US: null });
    expect(language.given("addOverrides")).toEqual([{ "zh-CN": { a: "甲" }, "ru-RU": { "b.c": "Б" }, "en-US": {} }]);
  });

  it("are only logged when they fail", () => {
    const language = start("", "en-US");
    language.fail("fetchOverrides", failure(500));
    expect(language.given("logFailure")).toEqual([{ error: failure(500) }]);
    expect(language.state()).toBe("choice.ready overrides.unavailable");
  });
});
