import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/install/**/*.test.ts"],
    // With a cold cache, npm fetches every package.
    testTimeout: 1_800_000,
    hookTimeout: 120_000,
  },
});
