import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { run, scratchFile } from "./support.ts";

const feature = (type, coordinates) => ({
  type: "Feature",
  geometry: { type, coordinates },
  properties: { name: "A" },
});
const SITE = JSON.stringify({
  type: "FeatureCollection",
  features: [
    feature("Point", [114, 30]),
    feature("Point", [114, 30.001]),
    feature("LineString", [
      [114, 30],
      [114.001, 30],
    ]),
  ],
});
const partsOf = (stem, extensions) => extensions.split(" ").map((extension) => `${stem}.${extension}`);

test("X.shp is loose parts, with a file for each further type", async () => {
  const output = scratchFile("out.shp");
  const { status, err } = await run(["convert", scratchFile("site.geojson", SITE), output]);
  expect([status, err]).toEqual([0, expect.stringContaining("out.shp, out_lines.shp")]);
  expect(readdirSync(dirname(output))).toEqual(
    ["out", "out_lines"].flatMap((stem) => partsOf(stem, "cpg dbf prj shp shx")),
  );
});

test("a Shapefile with no system does not inherit the .prj or the index of the one that it replaces", async () => {
  const output = scratchFile("out.shp");
  for (const name of partsOf("out", "prj qix")) writeFileSync(join(dirname(output), name), "old");
  await run(["convert", scratchFile("site.csv", "Name,Northing,Easting\nA,1000,2000\n"), output]);
  expect(readdirSync(dirname(output))).toEqual(partsOf("out", "cpg dbf shp shx"));
});

test("--scale and --labels shape a DXF, and no other format", async () => {
  const [input, output] = [scratchFile("site.geojson", SITE), scratchFile("out.dxf")];
  await run(["convert", input, output, "--to-crs", "4547", "--scale", "1:2000", "--labels", "name"]);
  expect(readFileSync(output, "utf8")).toContain("40\r\n4\r\n1\r\nA\r\n");
  expect((await run(["convert", input, scratchFile("out.kml"), "--scale", "500"])).status).toBe(1);
  expect((await run(["convert", input, output, "--scale", "large"])).status).toBe(2);
});

test("GeoJSON leaves WGS 84 only with --legacy-crs", async () => {
  const [input, output] = [scratchFile("site.geojson", SITE), scratchFile("out.geojson")];
  const eastWith = async (...flags) => {
    await run(["convert", input, output, "--to-crs", "4547", ...flags]);
    return JSON.parse(readFileSync(output, "utf8")).features[0].geometry.coordinates[0];
  };
  expect([await eastWith(), await eastWith("--legacy-crs")]).toEqual([114, 500_000]);
});
