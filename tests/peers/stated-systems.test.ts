import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { read } from "#tests/core/formats/gis/support.ts";
import { projected } from "./support.ts";

/** Reads a point that GDAL has written in a format, under a system. */
function readFromGdal(extension, system, coordinates) {
  const folder = mkdtempSync(join(tmpdir(), "peers-"));
  const [input, name] = [join(folder, "in.json"), `a.${extension}`];
  const geometry = { type: "Point", coordinates };
  writeFileSync(input, JSON.stringify({ type: "Feature", properties: { n: 1 }, geometry }));
  execFileSync("ogr2ogr", ["-a_srs", `EPSG:${system}`, join(folder, name), input], { stdio: "ignore" });
  const names = [name, ...readdirSync(folder).filter((each) => each.startsWith("a.") && each !== name)];
  const files = Object.fromEntries(names.map((each) => [each, new Uint8Array(readFileSync(join(folder, each)))]));
  rmSync(folder, { recursive: true });
  return read(files);
}

test.each(["shp", "gpkg", "fgb", "geojson"])("100 m over a grid in feet is 328.083 ftUS in a .%s", async (format) => {
  const { epsg, features } = await readFromGdal(format, "2263+5703", [990_000, 200_000, 100]);
  expect([epsg, features[0].vertices[0].height]).toEqual([2263, expect.closeTo((100 * 3937) / 1200, 9)]);
});

test.each([
  [2056, 2_683_000, 1_248_000],
  [21781, 683_000, 248_000],
  [27572, 610_000, 2_430_000],
  [31370, 150_000, 170_000],
])("a MIF in EPSG:%i lands where PROJ puts it", async (code, east, north) => {
  const { placement, questions } = await readFromGdal("mif", code, [east, north]);
  const place = createTransform(placement.system, WGS84).point({ north, east, height: null });
  const [[longitude, latitude]] = projected(`EPSG:${code}`, "EPSG:4326", [[east, north]]);
  expect([questions, place.east, place.north]).toEqual([[], expect.closeTo(longitude, 7), expect.closeTo(latitude, 7)]);
});

test.each([28992, 5514, 3035, 3375])("a MIF that GDAL gives a wrong EPSG:%i is asked about", async (code) => {
  expect((await readFromGdal("mif", code, [150_000, 450_000])).questions).toContain("statedSystemUnreadable");
});
