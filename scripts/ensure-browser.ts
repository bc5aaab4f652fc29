import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { findChromium } from "./browser.ts";

const found = findChromium();
if (!found) {
  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  // As root it can also install the system libraries that the browser needs. It does nothing when all is there.
  const libraries = process.getuid?.() === 0 ? ["--with-deps"] : [];
  execFileSync(process.execPath, [playwright, "install", ...libraries, "--only-shell", "chromium"], {
    stdio: "inherit",
  });
} else if (!existsSync(found)) {
  console.error(`CHROMIUM_PATH is "${found}", and there is no such file.`);
  process.exitCode = 1;
}
