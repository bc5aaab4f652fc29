import { defineConfig } from "vitest/config";

export const SETTINGS = { globalSetup: ["tests/server/support/bundle-job-process.ts"], maxWorkers: "100%" };

export const EACH_PROJECT = {
  env: { LOG_LEVEL: "silent" },
  setupFiles: ["tests/server/support/use-bundled-job-process.ts"],
  // Generous, because a time limit here only catches hangs: speed is the benchmark's business.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

/** These replace modules or the browser's globals. The rest share their worker, as loading the server takes seconds. */
const ISOLATED = ["tests/src/**/*.test.ts", "tests/server/sweep.test.ts"];

export function projectsOf(include: string[], isolated: string[], setupFiles: string[] = []) {
  const common = { ...EACH_PROJECT, setupFiles: [...EACH_PROJECT.setupFiles, ...setupFiles] };
  return [
    { test: { ...common, name: "shared", include, exclude: isolated, isolate: false } },
    { test: { ...common, name: "isolated", include: isolated } },
  ];
}

export default defineConfig({
  test: { ...SETTINGS, projects: projectsOf(["tests/**/*.test.ts", "!tests/{peers,install}/**"], ISOLATED) },
});
