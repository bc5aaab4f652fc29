// Checks the built command line against the marked points of the photo sets in a folder's manifest.json.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const folder = process.argv[2];
const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));

/** `origin` is where the manifest has the middle of the top left pixel. */
function missOf(file, pixels, origin, [east, north, height]) {
  const marks = Object.entries(pixels).flatMap(([name, [x, y]]) => ["--mark", `${name},${x - origin},${y - origin}`]);
  const path = join(folder, file);
  const call = ["dist/node/cli.js", "measure", path, "--photos", join(dirname(path), "images"), ...marks, "--json"];
  const got = JSON.parse(execFileSync(process.execPath, call, { stdio: "pipe" }));
  return Math.hypot(got.east - east, got.north - north, got.elevation - height);
}

function report(what, misses, tolerance) {
  const worst = Math.max(...misses);
  console.log(`${misses.length} ${what}, the worst ${worst.toFixed(4)} out (${tolerance} allowed)`);
  if (!(misses.length > 0 && worst <= tolerance)) process.exitCode = 1;
}

const missesOf = (list, miss) =>
  manifest.flatMap(({ file, expected }) => (expected?.[list] ?? []).map((point) => miss(file, point)));

report(
  "points of a surface, in metres",
  missesOf("dsmPointsProjected", (file, { pixels, ENZ }) => missOf(file, pixels, 0, ENZ)),
  0.02,
);
// The scene is 14 units off and the focal length 1,848 px, so this is a quarter of a pixel.
report(
  "tie points, in the model's unit",
  missesOf("tiePoints", (file, { observedPixels, xyz }) => missOf(file, observedPixels, 0.5, xyz)),
  0.002,
);
