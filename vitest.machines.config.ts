import { defineConfig } from "vitest/config";
import embedded from "./vitest.config.ts";

const SUPPORT = "tests/server/support";

/** The API suite again, on PostgreSQL and S3, and the tests that need several processes. */
export default defineConfig({
  test: {
    ...embedded.test,
    include: ["tests/server/**/*.test.ts", "tests/cluster/*.cluster.ts"],
    globalSetup: [`${SUPPORT}/bundle-job-process.ts`, `${SUPPORT}/services.ts`],
    setupFiles: [`${SUPPORT}/use-bundled-job-process.ts`, `${SUPPORT}/sign-by-real-clock.ts`],
  },
});
