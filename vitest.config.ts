import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    exclude: ["tests/peers/**", "tests/install/**"],
    globalSetup: "tests/server/support/bundle-job-process.ts",
    setupFiles: "tests/server/support/use-bundled-job-process.ts",
    env: { LOG_LEVEL: "silent" },
    maxWorkers: "100%",
    // Generous, because a time limit here only catches hangs: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
