import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { temporaryFolder } from "#tests/server/support/server-process.ts";
import { benchCad } from "./cad.ts";
import { benchChecking } from "./checking.ts";
import { benchClouds } from "./clouds.ts";
import { benchConvert } from "./converting.ts";
import { benchCrews } from "./crews.ts";
import { drawOurs, drawPeer } from "./drawing.ts";
import { benchEditing } from "./editing.ts";
import { benchFiles } from "./files.ts";
import { importOurs, importPeer } from "./importing.ts";
import { benchLocating } from "./locating.ts";
import { median, MEGABYTE } from "./measure.ts";
import { benchOrthophoto } from "./orthophoto.ts";
import { benchPhotos } from "./photos.ts";
import { benchPlanOnMap } from "./plan-on-map.ts";
import { OGR2OGR, writeGeoJson, writeSurvey } from "./survey.ts";
import { benchTenfold } from "./tenfold.ts";
import { benchVolume } from "./volume.ts";

const ROUNDS = 5;
const SAMPLED_POINTS = 25;

const gdal = spawnSync(OGR2OGR, ["--version"], { encoding: "utf8" }).stdout?.trim();
if (!gdal || process.platform !== "linux") {
  console.error("The benchmark needs Linux and GDAL's ogr2ogr, on the PATH or named by OGR2OGR. Use the newest GDAL.");
  process.exit(2);
}
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, ${gdal}`);

const folder = temporaryFolder();
const ours = [];
const peers = [];
try {
  const csv = writeSurvey(folder);
  const geojson = writeGeoJson(csv, folder, SAMPLED_POINTS);
  for (let round = 1; round <= ROUNDS; round++) {
    await ours.at(-1)?.server.stop();
    peers.push(await importPeer(csv, join(folder, "million.fgb")));
    ours.push(await importOurs(csv, join(folder, `data-${round}`)));
    console.log(`Import ${round}: ${ours.at(-1).seconds.toFixed(2)} s, ogr2ogr ${peers.at(-1).seconds.toFixed(2)} s`);
  }
  const our = await drawOurs(ours.at(-1), geojson.sample);
  const peer = await drawPeer(geojson.path, our.fragment);

  const seconds = (rounds) => median(rounds.map((round) => round.seconds));
  const megabytes = (rounds) => Math.max(...rounds.map(({ bytes }) => bytes)) / MEGABYTE;
  const rows = [
    ["Import, s (median)", seconds(ours), seconds(peers), "twice as fast", (a, b) => a * 2 <= b],
    ["Import, peak MB", megabytes(ours), megabytes(peers), "at most 500", (a) => a <= 500],
    ["Open the layer, s", our.openMs / 1000, peer.openMs / 1000, "8 times sooner", (a, b) => a * 8 <= b],
    ["Open the layer, peak MB", megabytes([our]), megabytes([peer]), "at most 250", (a) => a <= 250],
    ["Frame while panning, ms", our.frameMs, peer.frameMs, "no slower", (a, b) => a <= b],
    ["Pick, ms (median)", median(our.picksMs), median(peer.picksMs), "under 50", (a) => a < 50],
    ["Pick, ms (slowest)", Math.max(...our.picksMs), Math.max(...peer.picksMs)],
    [`Points reached, of ${SAMPLED_POINTS}`, our.reached, undefined, "all", (a) => a === SAMPLED_POINTS],
    ["The table reaches its last row", our.lastRow, undefined, "true", (a) => a],
  ];
  const shown = (value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
  const table = rows.map(([title, own, other, target, meets]) => [
    title,
    { ours: shown(own), ...(other && { peer: shown(other) }), ...(target && { target, met: meets(own, other) }) },
  ]);
  console.table(Object.fromEntries(table));
  if (table.some(([, { met }]) => met === false)) process.exitCode = 1;
} finally {
  await ours.at(-1)?.server.stop();
  rmSync(folder, { recursive: true });
}
await benchFiles();
await benchEditing();
await benchConvert();
await benchCad();
await benchPlanOnMap();
await benchChecking();
benchLocating();
await benchClouds();
await benchOrthophoto();
benchVolume();
await benchTenfold();
await benchPhotos();
await benchCrews();
