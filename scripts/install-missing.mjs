// Plain JavaScript, because it runs before anything that could run TypeScript is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const upToDate = Object.entries(packagesIn("package-lock.json")).every(
  ([path, wanted]) => path === "" || wanted.optional || installed[path]?.version === wanted.version,
);

if (!upToDate) {
  // The script that follows this one builds what it needs.
  const env = { ...process.env, CLOUD_SURVEY_SKIP_BUILD: "1" };
  process.exit(spawnSync("npm ci --include=dev", { shell: true, stdio: "inherit", env }).status ?? 1);
}
