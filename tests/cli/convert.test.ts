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
