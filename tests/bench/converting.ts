import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "#tests/server/support/server-process.ts";
import { importPeer, timed } from "./importing.ts";
import { median, MEGABYTE } from "./measure.ts";
import { EPSG, OGR2OGR, ROWS, writeSurvey } from "./survey.ts";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const WINDOW = ["114.3", "30.5", "114.3005", "30.5005"];

async function convertOurs(csv: string, output: string) {
  const args = ["dist/node/cli.js", "convert", csv, output, "--crs", `${EPSG}`, "--to-crs", "4326"];
  const child = spawn(process.execPath, args, { stdio: "ignore" });
  return timed(child.pid, async () => {
    if ((await once(child, "close"))[0] !== 0) throw new Error("convert failed.");
  });
}

/** The points that GDAL finds in a small window, by way of the file's index. */
function pointsInWindow(path: string): string {
  const args = ["-f", "CSV", "/vsistdout/", path, "-spat", ...WINDOW];
  const rows = execFileSync(OGR2OGR, args, { encoding: "utf8" }).trim().split("\n").slice(1);
  return rows
    .map((row) => row.split(",")[0])
    .sort()
    .join();
}

/** A million CSV rows to an indexed FlatGeobuf in WGS 84, by `convert` and by `ogr2ogr`. */
export async function benchConvert(): Promise<void> {
  const folder = temporaryFolder();
  try {
    const [csv, ourFile, peerFile] = [writeSurvey(folder), join(folder, "ours.fgb"), join(folder, "peer.fgb")];
    const [ours, peers] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      peers.push(await importPeer(csv, peerFile));
      ours.push(await convertOurs(csv, ourFile));
    }
    const found = pointsInWindow(ourFile);
    if (!found || found !== pointsInWindow(peerFile)) throw new Error("The two files hold different points.");

    const figures = (rounds) => ({
      seconds: Number(median(rounds.map(({ seconds }) => seconds)).toFixed(2)),
      peakMB: Math.round(Math.max(...rounds.map(({ bytes }) => bytes)) / MEGABYTE),
    });
    const met = figures(ours).seconds < figures(peers).seconds;
    console.log(`${ROWS} CSV rows to FlatGeobuf`);
    console.table({ convert: { ...figures(ours), target: "faster", met }, ogr2ogr: figures(peers) });
    if (!met) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchConvert();
