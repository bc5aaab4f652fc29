import { defineConfig } from "vitest/config";

export const SETTINGS = {
  globalSetup: ["tests/server/support/bundle-job-process.ts"],
  env: { LOG_LEVEL: "silent" },
  maxWorkers: "100%",
};

/** These replace modules or the browser's globals. The rest share their worker, as loading the server takes seconds. */
const ISOLATED = ["tests/src/**/*.test.ts", "tests/server/sweep.test.ts"];

export function projectsOf(include: string[], isolated: string[], setupFiles: string[] = []) {
  const common = {
    env: SETTINGS.env,
    setupFiles: ["tests/server/support/use-bundled-job-process.ts", ...setupFiles],
    // Generous, because a time limit here only catches hangs: speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  };
  return [
    { test: { ...common, name: "shared", include, exclude: isolated, isolate: false } },
    { test: { ...common, name: "isolated", include: isolated } },
  ];
}

export default defineConfig({
  test: { ...SETTINGS, projects: projectsOf(["tests/**/*.test.ts", "!tests/{peers,install}/**"], ISOLATED) },
});
