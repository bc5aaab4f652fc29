import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { fieldFile, run, scratchFile } from "./support.ts";

const PNEZD = fieldFile("pnezd.csv");
const rowsOf = (path) => readFileSync(path, "utf8").trim().split(/\r?\n/);

it.each(["csv", "tsv", "dat", "xlsx"])("gives back the same digits by way of .%s", async (extension) => {
  const [between, back] = [scratchFile(`a.${extension}`), scratchFile("b.csv")];
  await run(["convert", PNEZD, between, "--crs", "EPSG:4547"]);
  await run(["convert", between, back, "--crs", "EPSG:4547"]);
  // A workbook holds numbers, which have no trailing zeros.
  const comparable = (row) => (extension === "xlsx" ? row.replaceAll(/(\.\d+?)0+\b/g, "$1") : row);
  expect(rowsOf(back).slice(1).map(comparable)).toEqual(rowsOf(PNEZD).map(comparable));
});

it("writes in another system and layout", async () => {
  const output = scratchFile("a.csv");
  const layout = ["--to-columns", "PEN", "--to-delimiter", "semicolon", "--language", "ru-RU"];
  await run(["convert", PNEZD, output, "--crs", "EPSG:4547", "--to-crs", "EPSG:4526", ...layout]);
  const [header, first] = rowsOf(output).map((row) => row.split(";"));
  expect(header).toEqual(["Имя", "Восток", "Север"]);
  expect(first.slice(1).map(Number)).toEqual([38528400.125, 3375600.25]);
});

it.each([
  ["1,500000.5,600000.5,5.5\n", ["--crs", "EPSG:32631"], ["--columns", "PENZ"]],
  ["P\tN\tE\n1\t5,000\t4,000\n", [], ["--decimal-mark", ","]],
  ["P,N (ift),E (ift)\n1,2956000.250,775000.125\n", ["--crs", "EPSG:2249"], ["--unit", "foot"]],
  ["P,Lat,Lon\nA,30.1234,114.4512\nB,31.5503,115.0259\nC,32.3141,116.2718\n", [], ["--angles", "dd.mmss"]],
])("writes nothing for %j until the doubt is settled or overruled", async (text, options, answer) => {
  const output = scratchFile("out.csv");
  const call = ["convert", scratchFile("in.csv", text), output, ...options];
  const { status, err } = await run(call);
  expect([status, existsSync(output)]).toEqual([1, false]);
  expect(err).toContain(`Settle it with ${answer[0]}`);
  expect((await run([...call, ...answer])).status).toBe(0);
  expect((await run([...call, "--force"])).status).toBe(0);
});

it("copies an unplaced file north first, under a warning", async () => {
  const output = scratchFile("a.dat");
  const { status, err } = await run(["convert", PNEZD, output]);
  expect([status, rowsOf(output)[0]]).toEqual([0, "P1,CL,528400.125,3375600.250,21.500"]);
  expect(err).toContain("warning: Nothing tells which column is north");
});

it("leaves the input, and an older output, as they were when it refuses", async () => {
  const [input, output] = [scratchFile("a.csv", "1,1000.5,2000.5\n"), scratchFile("a.geojson", "older")];
  expect((await run(["convert", input, input])).status).toBe(1);
  expect((await run(["convert", input, output])).status).toBe(1);
  expect([rowsOf(input), rowsOf(output)]).toEqual([["1,1000.5,2000.5"], ["older"]]);
});

it.each([
  ["Northing (ftUS),Easting (ftUS),Elevation (m)\n738000.25,2107000.125,98.000", ["2264", "--unit", "us-foot"], 98],
  ["Northing (m),Easting (m),Elevation (ftUS)\n224942.5,642214.9,393.700", ["32119"], 120],
])("writes the true height of %j", async (text, crs, metres) => {
  const output = scratchFile("out.geojson");
  expect((await run(["convert", scratchFile("in.csv", text), output, "--crs", ...crs])).status).toBe(0);
  expect(JSON.parse(readFileSync(output, "utf8")).features[0].geometry.coordinates[2]).toBeCloseTo(metres, 4);
});

it.each([
  ["P,N (ift),E (ift)\n1,2956000.250,775000.125\n", ["--crs", "2249", "--unit", "us-foot"], "Settle it with --unit"],
  ["P1,3375600.250,528400.125,1.800,21.500\n", ["--crs", "4547"], "Settle it with --columns"],
  ["点名,纬度(GCJ02),经度(GCJ02)\n1,30.7796,114.6382\n", [], "obfuscated"],
])("refuses %j", async (text, options, reason) => {
  const { status, err } = await run(["convert", scratchFile("in.csv", text), scratchFile("out.csv"), ...options]);
  expect([status, err]).toEqual([1, expect.stringContaining(reason)]);
});

it("warns when heights with no unit are taken as metres on their way to feet", async () => {
  const input = scratchFile("in.csv", "Name,Latitude,Longitude,Elevation\n1,35.7796,-78.6382,100.0\n");
  const call = ["convert", input, scratchFile("out.csv"), "--to-crs", "2264"];
  expect((await run(call)).err).toContain("warning: The file states no unit");
  expect((await run([...call, "--crs", "4326", "--unit", "metre"])).err).not.toContain("no unit");
});

it.each([
  ["dat", "--to-columns", "PNEZD", 1],
  ["kml", "--to-angles", "dd.mmss", 1],
  ["xlsx", "--to-delimiter", "tab", 1],
  ["dxf", "--to-encoding", "gbk", 1],
  ["csv", "--to-angles", "dd.mmss", 0],
  ["dat", "--language", "ru-RU", 0],
  ["csv", "--sheet", "Points", 0],
  ["csv", "--angles", "dd.mmss", 0],
])("says that a .%s cannot honour %s", async (extension, option, value, expected) => {
  const output = scratchFile(`out.${extension}`);
  const { status, err } = await run(["convert", PNEZD, output, "--crs", "4547", option, value]);
  expect([status, existsSync(output), err]).toEqual([expected, expected === 0, expect.stringContaining(option)]);
});
