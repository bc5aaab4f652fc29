import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { csvRows } from "#tests/core/formats/write/support.ts";
import { run, scratchFile } from "./support.ts";

const vector = (name) => `tests/fixtures/vectors/${name}`;
const { cases } = JSON.parse(readFileSync(vector("roads.json"), "utf8"));
const within = (answer) =>
  Object.fromEntries(
    Object.entries(answer).map(([key, value]) => [key, typeof value === "number" ? expect.closeTo(value, 4) : value]),
  );

it.each(cases)("$file: $about", async ({ file, length, stakes, curves }) => {
  const asked = stakes.flatMap(({ station, offset, north, east }) => [
    `--at=${station},${offset}`,
    `--locate=${north},${east}`,
  ]);
  const answer = JSON.parse((await run(["road", vector(file), ...asked, "--json"])).out);
  expect(answer).toMatchObject({
    ...within({ length }),
    at: stakes.map((stake) => ({ ...within(stake), surfaceElevation: null })),
    located: stakes.map(({ station, offset }) => within({ station, offset })),
    findings: [],
    ...(curves && { curves: curves.map(within) }),
  });
});

it.each([
  [["--at", "K5+950,0"], 1, /does not exist: the stations jump from K5\+928.028 to K5\+978.006/],
  [["--at", "7000,0"], 1, /off the road/],
  [["--locate", "3375000,528084"], 1, /before the road's start/],
  [["--name", "other"], 1, /There are: road-equation/],
  [["--at", "5800,left"], 2, /station,offset/],
  [["--at", "ПК3+49,50"], 2, /may be a decimal one/],
  [["--at", "349,050"], 2, /may be a decimal one/],
  [["--check", "built.csv", "--report", "out.xlsx"], 2, /\.csv or \.html/],
  [["--report", "out.csv"], 2, /--report needs --check/],
])("refuses %j", async (args, status, message) => {
  expect(await run(["road", vector("road-equation.xml"), ...args])).toEqual({
    status,
    out: "",
    err: expect.stringMatching(message),
  });
});

it("writes a stake-out list, and finds its own stakes built as designed but for one", async () => {
  const [path, report] = [scratchFile("stakes.csv"), scratchFile("report.csv")];
  const road = ["road", vector("road-highway.xml")];
  const { err } = await run([
    ...road,
    "--stakes",
    path,
    "--interval",
    "0.005",
    "--from",
    "1909.46",
    "--to",
    "K1+909.465",
    "--offsets=8.54",
  ]);
  const rows = csvRows(readFileSync(path, "utf8"));
  expect(rows[1]).toEqual([
    "K1+909.46R8.54",
    "3375596.9916",
    expect.stringMatching(/^528589.077[56]$/),
    expect.stringMatching(/^33.925[45]$/),
    "CL-height",
    "K1+909.460",
    "8.540",
    "42°37′34.8″",
    "centre-line height",
  ]);
  expect(err).toMatch(/only its height/);

  const built = scratchFile("built.csv", "Name,Northing,Easting,Elevation\nA,3375608.20876,528587.79516,34.153\n");
  expect((await run([...road, "--check", built, "--report", report])).out).toMatch(/Beyond tolerance: 1 of 1/);
  expect(csvRows(readFileSync(report, "utf8"))[1].slice(2, 11)).toEqual([
    "Cut",
    "centre-line height",
    "K1+916.845",
    "0.000",
    "3375608.209",
    "528587.795",
    "34.153",
    "34.123",
    "0.030",
  ]);
});

it("converts a table to LandXML that gives the same road", async () => {
  const path = scratchFile("road.xml");
  await run(["convert", vector("road-intersections.csv"), path]);
  expect(JSON.parse((await run(["road", path, "--json"])).out)).toMatchObject(within({ length: cases[3].length }));
});

it("takes no heights from a surface in feet for a road in metres", async () => {
  const road = scratchFile("road.csv", "PI,North,East\nA,0,0\nB,100,0\n");
  const points = ["0 -50 10", "400 -50 10", "0 400 10"].map((point, at) => `<P id="${at}">${point}</P>`).join("");
  const surface = `<Surface><Definition><Pnts>${points}</Pnts><Faces><F>0 1 2</F></Faces></Definition></Surface>`;
  const file = scratchFile("feet.xml", `<LandXML><Units><Imperial linearUnit="foot"/></Units>${surface}</LandXML>`);
  expect(await run(["road", road, "--surface", file, "--at", "50,0"])).toMatchObject({
    status: 1,
    err: expect.stringMatching(/in m and the other data in ft/),
  });
});

it("needs --force for a table with numbers under an unknown heading", async () => {
  const road = scratchFile("road.csv", "PI,North,East,R,Easement\nA,0,0\nB,500,0,200,60\nC,500,500\n");
  expect([(await run(["road", road])).status, (await run(["road", road, "--force"])).status]).toEqual([1, 0]);
});
