import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/install/**/*.test.ts"],
    // With a cold cache, npm fetches every package, and removing them all is slow too.
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
  },
});
