// Checks the built command line against the `undulationSamples` in a folder's manifest.json.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
const misses = manifest.flatMap(({ file, expected }) =>
  (expected?.undulationSamples ?? []).map(({ lonLat, N }) => {
    const call = [
      "dist/node/cli.js",
      "transform",
      "--from",
      "4326",
      "--to",
      "4326",
      "--from-geoid",
      join(folder, file),
    ];
    const answer = execFileSync(process.execPath, call, { input: `${lonLat.join(" ")} 0`, stdio: "pipe" });
    return Math.abs(Number(String(answer).split(" ")[2]) - N);
  }),
);
const worst = Math.max(...misses);
console.log(`${misses.length} geoid heights, the worst ${(worst * 1000).toFixed(2)} mm out`);
if (!(misses.length > 0 && worst <= 0.001)) process.exitCode = 1;
