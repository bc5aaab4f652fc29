import { expect, test } from "vitest";
import { systemOfCustomGrid } from "#core/geodesy/custom-grid.ts";
import { describeShift } from "#core/geodesy/datum-remarks.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { miss, refusalOf, remarkCodes, vectors } from "./support.ts";

const gridOf = (form) =>
  systemOfCustomGrid({
    name: "Site grid",
    ellipsoid: "cgcs2000",
    projection: "transverse-mercator",
    centralMeridian: 114,
    originLatitude: 0,
    scale: 1,
    falseEasting: 500_000,
    falseNorthing: 0,
    projectionHeight: 0,
    unit: "metre",
    shift: null,
    ...form,
  });

const { cases, tolerance } = vectors("custom-grids");
test.each(cases)("agrees with $by", ({ form, given, expected }) => {
  const grid = gridOf(form);
  expect(miss(grid, WGS84, given, expected)).toBeLessThan(tolerance);
  expect(parseSystem(JSON.stringify(grid))).toEqual(grid);
});

test.each([
  ["cgcs2000", "EPSG:4547"],
  ["iag75", "EPSG:2383"],
])("on %s it shares the datum of %s", (ellipsoid, code) => {
  const grid = gridOf({ ellipsoid, centralMeridian: 114.5 });
  expect(remarkCodes(grid, parseSystem(code))).toEqual([]);
});

test.each([null, { values: [0, 0, 0, 0, 0, 0, 0], convention: "position-vector" }])(
  "an older ellipsoid with the shift %j warns",
  (shift) => {
    const remark = describeShift(gridOf({ ellipsoid: "krassovsky", shift }));
    expect(remark).toMatchObject({ code: "datumShiftUnknown", level: "warning" });
  },
);

test.each([
  [{ ellipsoid: "flat" }, { parameter: "ellps" }],
  [{ centralMeridian: 1143 }, { parameter: "lon_0" }],
  [{ centralMeridian: NaN }, { parameter: "lon_0" }],
  [{ originLatitude: 114 }, { parameter: "lat_0" }],
  [{ scale: 0 }, { parameter: "k" }],
  [{ projectionHeight: 6_380_037 }, { parameter: "h_0" }],
  [{ projection: "lambert-conic" }, { parameter: "lat_1" }],
  [{ shift: { values: [1, 2, 3, 4], convention: "position-vector" } }, { code: "systemBadShift" }],
  [{ shift: { values: [1, NaN, 3], convention: "position-vector" } }, { code: "systemBadShift" }],
])("refuses %j", (form, refusal) => {
  expect(refusalOf(() => gridOf(form))).toMatchObject(refusal);
});
