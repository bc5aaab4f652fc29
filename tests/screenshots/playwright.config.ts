import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS } from "#scripts/browser.ts";

export default defineConfig({
  testMatch: "shots.ts",
  timeout: 240_000,
  expect: { timeout: 60_000 },
  workers: 1,
  reporter: "list",
  use: {
    launchOptions: LAUNCH_OPTIONS,
    viewport: { width: 1440, height: 860 },
    locale: "en-US",
    timezoneId: "Asia/Shanghai",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
});
