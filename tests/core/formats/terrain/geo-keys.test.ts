import { expect, it } from "vitest";
import { systemOfKeys } from "#core/formats/geotiff/geo-keys.ts";

// By the numbers of the GeoTIFF specification, as lidar programs write them.
const statedBy = (keys: object) =>
  systemOfKeys(new Map(Object.entries(keys).map(([id, value]) => [Number(id), value])));

it.each([
  ["feet under a code for metres", { 3072: 26_915, 3076: 9003 }, { system: { unit: "us-foot" } }],
  ["a foot given by its size", { 3072: 26_915, 3076: 32_767, 3077: 0.3048 }, { system: { unit: "foot" } }],
  ["an undefined unit", { 3072: 26_915, 3076: 0, 4099: 32_767 }, { system: { epsg: 26_915, unit: "metre" } }],
  [
    "a datum's code for heights",
    { 3072: 26_915, 4096: 5103, 4099: 9002 },
    { system: { height: { kind: "orthometric" } }, heightUnit: "foot" },
  ],
  ["heights over an ellipsoid", { 3072: 25_832, 4096: 5019 }, { system: { height: { kind: "ellipsoidal" } } }],
  ["heights of a 3D system", { 3072: 25_832, 4096: 4937 }, { system: { height: { kind: "ellipsoidal" } } }],
  [
    "heights in feet beside degrees",
    { 1024: 2, 2048: 4269, 4096: 6360 },
    { system: { kind: "geographic" }, heightUnit: "us-foot" },
  ],
])("reads %s", async (_, keys, stated) => {
  expect(await statedBy(keys)).toMatchObject(stated);
});

const OWN = { 1024: 1, 2048: 4326, 3075: 1, 3080: 114 };
it.each([
  ["depths", { 3072: 26_915, 4096: 5715 }, "epsgUnsupportedHeights"],
  ["heights in fathoms", { 3072: 26_915, 4099: 9014 }, "systemUnsupportedUnit"],
  ["a grid in links", { ...OWN, 3076: 9098 }, "systemUnsupportedUnit"],
  ["angles in grads", { ...OWN, 2054: 9105 }, "systemUnsupportedUnit"],
  [
    "a meridian of its own",
    { ...OWN, 2048: 32_767, 2051: 8903, 2057: 6_378_137, 2059: 298.257 },
    "systemUnsupportedParameter",
  ],
])("gives no system for %s", async (_, keys, code) => {
  const { system, systemRefusal } = await statedBy(keys);
  expect([system, systemRefusal.code]).toEqual([undefined, code]);
});
