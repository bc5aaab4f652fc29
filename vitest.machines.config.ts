import { defineConfig } from "vitest/config";
import { projectsOf, SETTINGS } from "./vitest.config.ts";

const SUPPORT = "tests/server/support";

/** The API suite again, on PostgreSQL and S3, and the tests that need several processes. */
export default defineConfig({
  test: {
    ...SETTINGS,
    globalSetup: [...SETTINGS.globalSetup, `${SUPPORT}/services.ts`],
    projects: projectsOf(
      ["tests/server/**/*.test.ts", "tests/cluster/*.cluster.ts"],
      ["tests/server/sweep.test.ts"],
      [`${SUPPORT}/sign-by-real-clock.ts`],
    ),
  },
});
