import type { Harness } from "#machines/harness.ts";
import { languageMachine } from "./language-machine.ts";
import type { Preferences } from "./resolve-language.ts";

const none: Preferences = { address: "https://survey.example/folder", cookie: null, browser: "de-DE" };

export const languageHarness: Harness = {
  machine: languageMachine,
  events: [
    { type: "region", locationCenterCode: "ZH" },
    { type: "change", language: "ru-RU", reload: true },
  ],
  ports: {
    readPreferences: {
      output: none,
      otherOutputs: {
        query: { address: `${none.address}?language=zh-CN`, cookie: "en-US", browser: "ru" },
        cookie: { ...none, cookie: "en-US", browser: "ru" },
        browser: { ...none, browser: "ru" },
        rightToLeft: { ...none, address: `${none.address}?lang=ar` },
      },
    },
    fetchOverrides: { output: { "en-US": { "request.notFound": "Nothing here." } } },
  },
};
