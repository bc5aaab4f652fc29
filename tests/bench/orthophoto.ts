import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { temporaryFolder } from "#tests/server/support/server-process.ts";
import { importTimed, timed } from "./importing.ts";
import { MEGABYTE, report } from "./measure.ts";
import { EPSG, OGR2OGR } from "./survey.ts";

const [SIDE, SEED_SIDE] = ["18432", 4096];
const TRANSLATE = OGR2OGR.includes("/") ? join(dirname(OGR2OGR), "gdal_translate") : "gdal_translate";

/** Three bands, uncompressed: a grainy picture that GDAL enlarges to 1.02 GB. */
function writeOrthophoto(folder: string): string {
  const seed = new PNG({ width: SEED_SIDE, height: SEED_SIDE });
  for (let at = 0; at < seed.data.length; at++) {
    const [x, y] = [(at >> 2) % SEED_SIDE, (at >> 2) / SEED_SIDE];
    seed.data[at] = 110 + 60 * Math.sin(x / 90 + (at % 4)) * Math.cos(y / 70) + (Math.imul(at >> 2, 0x9e3779b1) >>> 27);
  }
  const [from, to] = [join(folder, "seed.png"), join(folder, "ortho.tif")];
  writeFileSync(from, PNG.sync.write(seed, { deflateLevel: 1, filterType: 0 }));
  const place = ["-a_srs", `EPSG:${EPSG}`, "-a_ullr", "541000", "3362921.6", "541921.6", "3362000"];
  const bands = ["-b", "1", "-b", "2", "-b", "3"];
  execFileSync(TRANSLATE, ["-q", ...bands, "-outsize", SIDE, SIDE, "-co", "TILED=YES", ...place, from, to]);
  return to;
}

export async function benchOrthophoto(): Promise<void> {
  const folder = temporaryFolder();
  try {
    const path = writeOrthophoto(folder);
    const ours = await importTimed("ortho.tif", readFileSync(path), join(folder, "data"));
    await ours.server.stop();
    const child = spawn(TRANSLATE, ["-q", "-of", "COG", "-co", "COMPRESS=WEBP", path, join(folder, "peer.tif")]);
    const peer = await timed(child.pid, async () => {
      if ((await once(child, "close"))[0] !== 0) throw new Error("gdal_translate failed.");
    });
    const [own, other] = [ours, peer].map(({ bytes }) => bytes / MEGABYTE);
    report({
      [`Tiling ${Math.round(statSync(path).size / MEGABYTE)} MB, s`]: { ours: ours.seconds, peer: peer.seconds },
      "Tiling, peak MB": { ours: own, peer: other, target: "at most 500", met: own <= 500 },
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchOrthophoto();
