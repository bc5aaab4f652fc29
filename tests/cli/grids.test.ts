import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { run, scratchFile } from "./support.ts";

const fixture = (name) => `tests/fixtures/calibration/${name}`;
const answers = JSON.parse(readFileSync(fixture("answers.json"), "utf8"));
const OLD_GRID = "+proj=tmerc +lon_0=114 +x_0=500000 +ellps=krass";
const IN_PLACE = ["transform", "--from", "4326", "--to", "4326"];

async function transformed(call, lines) {
  const { out } = await run(call, lines.map((line) => line.join(" ")).join("\n"));
  return out
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));
}

// The built-in EGM96 is in whole centimetres.
it.each([
  [fixture("geoid.gtx"), answers.geoid, 3],
  [fixture("geoid.tif"), answers.geoid, 3],
  ["egm96", answers.egm96, 2],
])("takes heights to %s and back as PROJ does", async (geoid, samples, places) => {
  const lines = samples.map(([longitude, latitude]) => [longitude, latitude, 100]);
  const heightsBy = async (side) => (await transformed([...IN_PLACE, side, geoid], lines)).map((line) => line[2]);
  expect(await heightsBy("--to-geoid")).toEqual(samples.map((sample) => expect.closeTo(100 - sample[2], places)));
  expect(await heightsBy("--from-geoid")).toEqual(samples.map((sample) => expect.closeTo(100 + sample[2], places)));
});

it("says that EGM96 is not survey grade", async () => {
  expect((await run([...IN_PLACE, "--to-geoid", "egm96"], "114 30 10")).err).toContain("not survey grade");
});

it("shifts a datum by an NTv2 grid and its subgrid, both ways, as PROJ does", async () => {
  const grid = fixture("shift.gsb");
  const [degrees, metres] = [answers.shift.map((row) => row.slice(0, 2)), answers.shift.map((row) => row.slice(2))];
  const near = (rows, places) => rows.map((row) => row.map((number) => expect.closeTo(number, places)));
  const there = ["transform", "--from", "4326", "--to", OLD_GRID, "--to-shift-grid", grid];
  expect(await transformed(there, degrees)).toEqual(near(metres, 3));
  const back = ["transform", "--from", OLD_GRID, "--from-shift-grid", grid, "--to", "4326"];
  expect(await transformed(back, metres)).toEqual(near(degrees, 8));
});

it.each([
  [["--to", "4326", "--to-geoid", fixture("geoid.gtx")], /line 2: error: .*(outside the geoid|does not cover)/],
  [
    ["--to", OLD_GRID, "--to-shift-grid", fixture("shift.gsb")],
    /line 2: error: .*(outside the shift grid|does not cover)/,
  ],
])("stops at a position 100 m beyond a grid's edge", async (options, reason) => {
  const { status, out, err } = await run(["transform", "--from", "4326", ...options], "114.6 30.5 1\n114.601 30.5 1");
  expect([status, out.trim().split("\n").length, err]).toEqual([1, 1, expect.stringMatching(reason)]);
});

it("leaves a file's point outside the geoid with no height, and counts it", async () => {
  const [longitude, latitude, separation] = answers.geoid[0];
  const points = scratchFile(
    "a.csv",
    `Name,Latitude,Longitude,Height\nin,${latitude},${longitude},50\nout,30.5,114.61,50`,
  );
  const output = scratchFile("b.csv");
  const { err } = await run(["convert", points, output, "--to-geoid", fixture("geoid.gtx")]);
  const heights = readFileSync(output, "utf8").trim().split(/\r?\n/).slice(1);
  expect(heights.map((line) => line.split(",")[3])).toEqual([(50 - separation).toFixed(4), ""]);
  expect(err).toContain("Positions outside the geoid: 1");
});

it.each([
  ["--to-geoid", () => fixture("shift.gsb"), "does not hold geoid heights"],
  ["--to-shift-grid", () => fixture("geoid.tif"), "holds heights, not a datum shift"],
  ["--to-shift-grid", () => fixture("shift.gsb"), "does not lead between the datum"],
  ["--to-geoid", () => scratchFile("cut.gtx", readFileSync(fixture("geoid.gtx")).subarray(0, 300)), "cut short"],
  ["--to-geoid", () => fixture("site.csv"), "not a grid that can be read"],
])("refuses the wrong file for %s", async (option, file, reason) => {
  const { status, err } = await run(["transform", "--from", "4326", "--to", "4547", option, file()], "114.3 30.5 1");
  expect([status, err]).toEqual([1, expect.stringContaining(reason)]);
});

it("warns of a file that would mix ellipsoidal heights with a job's own", async () => {
  const job = scratchFile(
    "a.rw5",
    "MO,AD0,UN1\nGPS,PN1,LA30.3000,LN114.1800,EL21.5,--EP\nSP,PN2,N 3375580.0,E 528800.0,EL35.2,--CP\n",
  );
  const { err } = await run([
    "convert",
    job,
    scratchFile("b.csv"),
    "--gnss-positions",
    "--crs",
    "4547",
    "--to-crs",
    "4547",
  ]);
  expect(err).toContain("mixes two kinds of height");
});
