import { expect, it } from "vitest";
import { surfaceFrom } from "#core/survey/surface/recipe.ts";
import { volumeOf } from "#core/survey/surface/volume.ts";
import { pixelOf } from "#tests/core/survey/bulk/support.ts";
import { about, fixture, fixtures, imported, refusalOf } from "./support.ts";

// The values are those of tests/fixtures/terrain/make.py.
const AFFINE = about([528_400, 0.5, 0, 3_375_616, 0, -0.5]);

it.each([
  ["lzw-alpha.tif", 0],
  ["deflate-no-data.tif", 0],
  ["jpeg-mask.tif", 3],
])("gives the place, the colours and the empty corner of %s", async (name, slack) => {
  const raster = await imported(fixtures(name));
  expect(raster).toMatchObject({ kind: "raster", epsg: 4547, manifest: { content: "picture", affine: AFFINE } });
  const got = [...(await pixelOf(raster, 8, 24)), ...(await pixelOf(raster, 40, 8))];
  for (const [at, value] of [200, 40, 30, 255, 20, 60, 220, 255].entries())
    expect(Math.abs(got[at] - value)).toBeLessThanOrEqual(slack);
  expect([(await pixelOf(raster, 15, 15))[3], (await pixelOf(raster, 16, 15))[3]]).toEqual([0, 255]);
});

const WORLD = String(fixture("world.tfw"));
it.each([
  ["as GDAL writes it", WORLD],
  ["from Windows, with decimal commas", `\uFEFF${WORLD.replaceAll(".", ",").replaceAll("\n", "\r\n")}\r\n`],
  ["in UTF-16", Buffer.from(`\uFEFF${WORLD}`, "utf16le")],
])("places a picture by a world file %s", async (_, text) => {
  const raster = await imported({ ...fixtures("world.tif"), "WORLD.TFW": text }, { project: "EPSG:4547" });
  expect(raster).toMatchObject({ epsg: 4547, manifest: { affine: AFFINE } });
});

it("turns a picture as its world file says", async () => {
  const { manifest } = await imported({
    ...fixtures("world.tif"),
    "world.tfw": "0.4\n0.3\n0.6\n-0.8\n528400.5\n3375615.75\n",
  });
  expect(manifest.affine).toEqual(about([528_400, 0.4, 0.6, 3_375_616, 0.3, -0.8]));
});

it("asks for a world file that is lacking, and refuses one that is short", async () => {
  expect(await refusalOf(fixtures("world.tif"))).toBe("terrain.noGeoreference");
  expect(await refusalOf({ ...fixtures("world.tif"), "world.tfw": "0.5\n0\n0\n-0.5\n528400\n" })).toBe("fileDamaged");
});

it.each([
  ["heights.tif", 1],
  ["heights-point.tif", 1],
  ["heights-in-feet.tif", 1200 / 3937],
])("gives the heights of %s in metres, at its pixels' middles", async (name, factor) => {
  const raster = await imported(fixtures(name));
  expect(raster.manifest).toMatchObject({ content: "heights", affine: AFFINE });
  expect([await pixelOf(raster, 0, 31), await pixelOf(raster, 47, 0)]).toEqual(
    about([20.0375 * factor, 23.1625 * factor], 5),
  );
  expect(await pixelOf(raster, 15, 15)).toBeNaN();
});

it("makes a surface of an elevation model, whose gap stays a gap", async () => {
  const ground = { name: "DEM", system: null, pack: await imported(fixtures("heights.tif")) };
  const { tin } = await surfaceFrom([ground], {}, { target: ground });
  // From middle to middle, less the empty corner, of which one triangle is spanned.
  expect(volumeOf(tin, 0).area).toBeCloseTo(23.5 * 15.5 - 8 * 8 + 0.125, 6);
  for (const [at, height] of tin.height.entries())
    expect(height).toBeCloseTo(20 + (tin.east[at] - 528_400) / 10 + (tin.north[at] - 3_375_600) / 20, 5);
});

it.each(["lzw-alpha.tif", "jpeg-mask.tif", "heights.tif"])("refuses %s wherever it is cut", async (name) => {
  const bytes = fixture(name);
  for (let length = 4; length < bytes.length; length += 13)
    expect(await refusalOf({ [name]: bytes.subarray(0, length) }), `at ${length}`).toMatch(/^file(CutShort|Damaged)$/);
});
