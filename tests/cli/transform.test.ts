import { expect, it } from "vitest";
import { run, scratchFile } from "./support.ts";

const transform = (input, from = "EPSG:4547", to = "EPSG:4326") =>
  run(["transform", "--from", from, "--to", to], input);
const numbersOf = (line) => line.trim().split(" ").map(Number);
const DEGREES = [expect.closeTo(114.29583788, 8), expect.closeTo(30.50019217, 8)];

it.each([
  "528400.125 3375600.25",
  "\ufeff528400.125\t3375600.25\r\n",
  "528400.125,3375600.25",
  "528400.125, 3375600.25",
  "528400.125,3375600.25,",
  "528400,125 3375600,25",
  "528400,125;3375600,25",
  "5.28400125e5 3.37560025e6",
])("reads %j", async (line) => {
  expect(numbersOf((await transform(line)).out)).toEqual(DEGREES);
});

it("answers line for line, and converts the unit of heights", async () => {
  const { out } = await transform("# site\n\n775000.125 2956000.25 3937\n", "EPSG:2249");
  const [comment, empty, position] = out.split("\n");
  expect([comment, empty]).toEqual(["# site", ""]);
  expect(numbersOf(position)).toEqual([-71.060329458, 42.358575326, 1200].map((value) => expect.closeTo(value, 8)));
});

it("takes a system from a file", async () => {
  const path = scratchFile("site.prj", "+proj=tmerc +lon_0=114 +x_0=500000 +ellps=GRS80 +towgs84=0,0,0");
  expect(numbersOf((await transform("528400.125 3375600.25", path)).out)).toEqual(DEGREES);
});

it.each(["P1 528400 3375600", "528400", "1 2 3 4", "528400,3375600 21.5", "528,400 3,375,600", "NaN 1"])(
  "stops at %j and names its line",
  async (line) => {
    const { status, out, err } = await transform(`528400 3375600\n${line}\n528400 3375600\n`);
    expect([status, out.trim().split("\n").length]).toEqual([1, 1]);
    expect(err).toMatch(/^line 2: error: /m);
  },
);

it("refuses a latitude past the pole, and warns once of positions outside the area", async () => {
  expect((await transform("30.5 114.3\n", "EPSG:4326", "EPSG:4547")).status).toBe(1);
  const { status, err } = await transform("3375600 528400\n3375600 528400\n");
  expect([status, err.match(/outside the area/g).length]).toEqual([0, 1]);
});
