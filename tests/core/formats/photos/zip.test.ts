import { randomBytes } from "node:crypto";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { titleOf } from "#core/formats/companions.ts";
import { openLargeZip } from "#core/formats/zip/large-entries.ts";
import { withScratch } from "#server/platform/packing.ts";
import { geojson, read } from "#tests/core/formats/gis/support.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";
import { dronePhoto, photo, TABLE } from "./support.ts";

const [ONE, OTHER] = [randomBytes(700_000), randomBytes(300_000)];
const kindsIn = async (files) => {
  const { layers, refusal } = await read({ "site.zip": zipSync(files) }, { project: "EPSG:4547" });
  return refusal ?? layers.map(({ name, kind, epsg }) => `${name} ${kind} ${epsg}`);
};

it.each([0, 6] as const)("reads any range of a large zip's files, packed at level %i", (level) =>
  withScratch(async (scratch) => {
    const { files, setOut } = await openLargeZip(sourceOf(zipSync({ a: ONE, b: OTHER }, { level })), scratch);
    const ranges = await Promise.all([...files, ...files.map(setOut)].map((file) => file.read(250_000, 100_000)));
    const wanted = [ONE, OTHER, ONE, OTHER].map((bytes) => bytes.subarray(250_000, 350_000));
    expect(ranges.map((range, at) => wanted[at].equals(range))).toEqual([true, true, true, true]);
  }),
);

it("refuses a large zip's file that fails its checksum", async () => {
  const zip = zipSync({ a: ONE }, { level: 0 });
  zip[500_000] ^= 1;
  const { files, setOut } = await openLargeZip(sourceOf(zip));
  await expect(setOut(files[0]).read(0, 10)).rejects.toThrow("fileDamaged");
});

it("makes a task of each folder of photos, with the poses that fit it", async () => {
  const [drone, plain] = [await dronePhoto(0), await photo()];
  expect(await kindsIn({ "one/c.jpg": drone, "two/a.jpg": plain, "two/poses.csv": Buffer.from(TABLE) })).toEqual([
    "one photos 4326",
    "two photos 4547",
  ]);
});

it("keeps a camera's photos that have no positions", async () => {
  expect(await kindsIn({ "a.jpg": await photo({ exif: { IFD2: { FocalLength: "4/1" } } }) })).toEqual([
    "site photos undefined",
  ]);
});

it("makes no task of scans, or of the pictures beside a map", async () => {
  expect(await kindsIn({ "scan.jpg": await photo() })).toBe("zipHoldsNoMaps");
  const line = Buffer.from(
    geojson([
      [114.4, 30.4],
      [114.5, 30.5],
    ]),
  );
  expect(await kindsIn({ "a.jpg": await dronePhoto(0), "line.geojson": line })).toEqual(["line features 4326"]);
});

it("names a tileset after its folder", () => {
  expect(["out/Bridge/tileset.json", "tileset.json", "out/a.obj"].map(titleOf)).toEqual(["Bridge", "tileset", "a"]);
});
