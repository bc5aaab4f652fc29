import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { fieldFile, run, scratchFile } from "./support.ts";

async function converted(path: string, ...args: string[]) {
  const output = scratchFile("out.geojson");
  const { status, err } = await run(["convert", path, output, ...args]);
  return { status, err, features: status === 0 && JSON.parse(readFileSync(output, "utf8")).features };
}

it("converts a zipped GBK shapefile to where PROJ puts it", async () => {
  const { features } = await converted(fieldFile("shapefile-gbk.zip"));
  const coordinates = [111.313210706, 30.720239618, 12.5].map((value) => expect.closeTo(value, 8));
  expect(features).toMatchObject([{ geometry: { coordinates }, properties: { name: "道路" } }]);
});

it("finds a shapefile's other parts from any one of them", async () => {
  const { out } = await run(["inspect", "tests/fixtures/gis/marks.dbf", "--json"]);
  expect(JSON.parse(out)).toMatchObject({
    format: "shapefile",
    crs: { epsg: 4547 },
    layers: [{ count: 2, bounds: [528400.125, 3375600.25, 528411.378, 3375607.798] }],
  });
});

it("gives each layer of a GeoPackage its own system", async () => {
  const { out } = await run(["inspect", "tests/fixtures/gis/site.gpkg", "--json"]);
  expect(JSON.parse(out).layers.map(({ crs }) => crs.epsg)).toEqual([4547, 28407, 4547]);
  const { features } = await converted("tests/fixtures/gis/site.gpkg");
  const plot = features.find(({ properties }) => properties.name === "Участок");
  expect(plot.geometry.coordinates[0][0][0][0]).toBeCloseTo(39, 1);
});

it("writes nothing from a file that its numbers contradict, until an option settles it", async () => {
  const path = scratchFile("swapped.geojson", '{"type":"Point","coordinates":[30.5,114.3]}');
  expect(await converted(path)).toMatchObject({ status: 1, err: expect.stringContaining("--swap-axes") });
  expect((await converted(path, "--swap-axes")).features[0].geometry.coordinates).toEqual([114.3, 30.5]);
});

it.each(["csv", "kmz", "gpkg", "fgb", "zip"])(
  "reads its own .%s back to the same names, codes and attributes",
  async (extension) => {
    const source = scratchFile(
      "in.geojson",
      JSON.stringify([
        {
          type: "Feature",
          properties: { name: "001", code: "界桩", глубь: "=1" },
          geometry: {
            type: "LineString",
            coordinates: [
              [114.3, 30.5, 1],
              [114.4, 30.6, 2],
            ],
          },
        },
      ]),
    );
    const middle = scratchFile(`middle.${extension}`);
    expect((await run(["convert", source, middle])).status).toBe(0);
    const [{ properties, geometry }] = (await converted(middle)).features;
    expect(properties).toMatchObject({ name: "001", code: "界桩", глубь: "=1" });
    expect(geometry.coordinates).toEqual([
      [114.3, 30.5, 1],
      [114.4, 30.6, 2],
    ]);
  },
);
