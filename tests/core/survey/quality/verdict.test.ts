import { expect, it } from "vitest";
import { LANGUAGES } from "#core/contract/languages.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { sampleJob } from "#core/survey/sample-job.ts";
import { sampleSite } from "#core/survey/sample-site.ts";
import { grid, judged } from "./support.ts";

const system = systemByCode(4547);
const HEAD = "Name,Northing,Easting,Elevation";

it("passes nothing that the file has no data for", async () => {
  const { status, statuses } = await judged(`${HEAD},HRMS\nA,3362400,541200,21,\nB,3362410,541200,21,`);
  expect(status).toBe("notChecked");
  expect(Object.entries(statuses).filter(([, each]) => each !== "notChecked")).toEqual([["duplicates", "passed"]]);
});

it("passes a value on its limit, and fails the next", async () => {
  const { found } = await judged(`${HEAD},Solution,HRMS,VRMS,PDOP,Satellites,Age
on,3362400,541200,21,Fixed,0.030,0.050,4.0,6,10
over,3362410,541200,21,RTK Float,0.031,0.051,4.1,5,10.5`);
  expect(found).toEqual({
    solution: ["over: Float"],
    horizontalRms: ["over: 0.031 m"],
    verticalRms: ["over: 0.051 m"],
    pdop: ["over: 4.1"],
    satellites: ["over: 5"],
    age: ["over: 10.5 s"],
  });
});

it("takes a length in its heading's unit, or else in the layer's", async () => {
  const rows = "A,700000,2100000,300,0.09\nB,700030,2100000,300,0.11";
  expect((await judged(`${HEAD},HRMS\n${rows}`, { crs: "EPSG:2264" })).found).toEqual({
    horizontalRms: ["B: 0.110 ftUS"],
  });
  expect((await judged(`${HEAD},HRMS (m)\n${rows}`, { crs: "EPSG:2264" })).counts.open).toBe(2);
  const axes = await judged(`${HEAD},Northing RMS (mm),Easting RMS (mm)\nA,3362400,541200,21,30,40`);
  expect(axes.found).toEqual({ horizontalRms: ["A: 0.050 m"] });
});

it("tells a repeat that disagrees from a name that is used twice, and blames the odd shot of three", async () => {
  const { found } = await judged(`${HEAD}
A,3362400.060,541200.080,21.010
A,3362400.000,541200.000,21.000
A,3362400.000,541200.000,21.000
B,3362500,541200,21
B,3362530,541240,21`);
  expect(found).toEqual({
    repeats: ["A: 0.100 m in plan, +0.010 m in height"],
    duplicates: ["B: Another point of this name is 50.000 m away"],
  });
});

it("finds a spike on a slope, and none along a wall or a ditch", async () => {
  const slope = (north, east) => 20 + 0.3 * north - 0.1 * east;
  const { checks } = await judged(grid(100, (north, east, name) => slope(north, east) + (name === 45 ? 9 : 0)));
  expect(checks.find(({ check }) => check === "spikes").findings).toEqual([{ row: 44, value: expect.closeTo(9, 1) }]);
  expect((await judged(grid(100, (north) => (north > 40 ? 26 : 20)))).statuses.spikes).toBe("passed");
  expect((await judged(grid(100, (_, east) => (east === 50 ? 17 : 20)))).statuses.spikes).toBe("passed");
});

it("measures a misclosure on control that is in another system", async () => {
  // cs2cs EPSG:4547 EPSG:4490 of 3362400, 541200.
  const points = [{ name: "cp 1", north: 30.380753304, east: 114.428647537, height: null }];
  const control = { system: systemByCode(4490), points };
  const { found, checks } = await judged(`${HEAD}\nCP1_chk,3362400.030,541200.040,21`, { control });
  expect(found).toEqual({ control: ["CP1_chk: cp 1: 0.050 m in plan"] });
  expect(checks.at(-1).notes.map(({ code }) => code)).toContain("controlHeightsUnchecked");
});

it("does not count the control point's own record as a check", async () => {
  const control = { system, points: [{ name: "CP1", north: 3362400, east: 541200, height: 21 }] };
  expect((await judged(`${HEAD}\nCP1,3362400,541200,21`, { control })).statuses.control).toBe("notChecked");
});

it("leaves a rejected point out, and keeps an accepted one's finding on record", async () => {
  const { status, statuses, counts } = await judged(`${HEAD},PDOP,Age,QC
A,3362400,541200,21,9,1,接受
B,3362410,541200,21,1,60,Rejected
C,3362420,541200,21,1,1,`);
  expect([status, statuses.pdop, statuses.age]).toEqual(["passed", "accepted", "passed"]);
  expect(counts).toEqual({ points: 3, open: 0, accepted: 1, rejected: 1 });
});

it.each(LANGUAGES)("finds each fault of the sample job, and nothing else, in $key", async ({ key }) => {
  const { control: points } = sampleSite(key);
  const { found } = await judged(sampleJob(key, points).text, { control: { system, points } });
  const names = Object.entries(found).map(([check, all]) => [check, all.map((each) => /^(?:CP)?\d+/.exec(each)[0])]);
  const from = (first, length) => Array.from({ length }, (_, at) => String(first + at));
  expect(Object.fromEntries(names)).toEqual({
    solution: ["2011", "2012"],
    horizontalRms: ["2011", "2012", "2026"],
    verticalRms: ["2011", "2012", "2032"],
    pdop: ["2039"],
    satellites: ["2045"],
    age: ["2053"],
    repeats: ["2005"],
    duplicates: ["2020"],
    spikes: ["2066"],
    pole: from(2077, 6),
    base: [...from(2097, 24), "CP3"],
    control: ["CP3"],
  });
});
