import { mkdtempSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";
import type { TestProject } from "vitest/node";

/** Every test server starts job processes, and each would take seconds to compile its source. */
export default async function bundleJobProcess(project: TestProject) {
  // Inside node_modules, so that the bundle finds its packages.
  const outDir = mkdtempSync(resolve("node_modules/.job-process-"));
  const bundle = async () => {
    await build({ configFile: "vite.node.config.ts", logLevel: "warn", build: { outDir } });
  };
  await bundle();
  project.provide("jobProcess", resolve(outDir, "job-process.js"));
  project.onTestsRerun(bundle);
  return () => rmSync(outDir, { recursive: true });
}
