import { defineConfig } from "@playwright/test";
import { LAUNCH_OPTIONS } from "./scripts/browser.ts";

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "*.spec.ts",
  // Generous, because a time limit here only catches hangs, and WebGL may be in software.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions: LAUNCH_OPTIONS,
    viewport: { width: 1366, height: 768 },
    locale: "en-US",
    // A quarter of the pixels to draw in software. Tests that read the pixels ask for all of them.
    deviceScaleFactor: 0.5,
    // Every frame of an animation is drawn in software.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
  },
});
