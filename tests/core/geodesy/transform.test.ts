import { describe, expect, test } from "vitest";
import { describeShift } from "#core/geodesy/datum-remarks.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { geodesicDistance } from "#core/geodesy/distance.ts";
import { localGrid, WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { refusalOf, remarkCodes } from "./support.ts";

const between = (from, to) => createTransform(parseSystem(from), parseSystem(to));

describe("datums", () => {
  test.each([
    ["4547", "4326", ["datumTakenAsWgs84"]],
    ["28407", "4326", ["datumShiftUsed"]],
    ["28407", "4547", ["datumShiftUsed", "datumTakenAsWgs84"]],
    ["2383", "4326", ["datumShiftUnknown"]],
    ["2383", "28407", ["datumShiftUnknown"]],
    ["2435", "4547", ["datumShiftUnknown"]],
    ["2383", "2384", []],
    ["28407", "4284", []],
    ["+proj=tmerc +lon_0=38.5 +ellps=krass", "4326", ["datumShiftUnknown"]],
    ["+proj=tmerc +lon_0=38.5 +ellps=krass +towgs84=0,0,0", "4326", ["datumShiftZero"]],
    ["+proj=tmerc +lon_0=38.5 +ellps=krass +towgs84=28,-130,-95", "4326", ["datumShiftUnrated"]],
    ["+proj=tmerc +lon_0=114.5 +ellps=GRS80", "4326", ["datumAssumedWgs84"]],
    ['CoordSys Earth Projection 8, 1001, "m", 38.5, 0, 1, 2250000, 0', "28407", []],
    // The same projection, but EPSG:5134 puts the two datums 10.405″ of longitude apart.
    ["5172", "5167", ["datumShiftUnknown"]],
    // EPSG:3895 makes these one datum, while EPSG:3913 puts MGI 1901 13.98″ from it.
    ["31251", "31254", []],
    ["4805", "3906", ["datumShiftUnknown"]],
    ["4326+5773", "4490+5737", ["datumTakenAsWgs84", "heightDatumsDiffer"]],
    ["4979", "4326+5773", ["heightKindsDiffer"]],
    ["4979", "4480", ["datumTakenAsWgs84"]],
    ["4979", "4985", ["datumShiftUsed", "heightDatumsDiffer"]],
  ])("%s to %s says %j", (from, to, codes) => {
    expect(remarkCodes(parseSystem(from), parseSystem(to))).toEqual(codes);
  });

  test("a shift is named with EPSG's accuracy", () => {
    const { params } = describeShift(parseSystem("28407"));
    expect(params).toMatchObject({ shift: expect.stringContaining("EPSG:5044"), accuracy: 3 });
  });

  test("an unknown shift is a warning", () => {
    expect(describeShift(parseSystem("2383"))).toMatchObject({ level: "warning", params: { datum: "Xian 1980" } });
  });
});

describe("units", () => {
  test("the two feet are 4 ft apart at 2,000,000 ft, heights included", () => {
    const usFeet = parseSystem("2264");
    const moved = createTransform(usFeet, withUnit(usFeet, "foot")).point({ east: 2e6, north: 0, height: 2e6 });
    expect(moved.east).toBeCloseTo(2_000_004.000008, 6);
    expect(moved.height).toBeCloseTo(2_000_004.000008, 6);
  });

  test("a height goes to metres, and a missing one stays missing", () => {
    const transform = between("2264", "4326");
    expect(transform.point({ east: 2e6, north: 7e5, height: 3937 }).height).toBeCloseTo(1200, 9);
    expect(transform.point({ east: 2e6, north: 7e5, height: null }).height).toBeNull();
  });

  test("within one system every number stays as it is", () => {
    const position = { east: 502087.72065, north: 4543984.8819, height: 21.5 };
    expect(between("4547", "4547").identity).toBe(true);
    expect(between("4547", "4547").point(position)).toEqual(position);
    expect(between("4547", "2383").identity).toBe(false);
  });
});

describe("a local grid", () => {
  const plant = localGrid("Plant", "foot");

  test("has no way onto the Earth or off it", () => {
    expect(refusalOf(() => createTransform(plant, WGS84))).toEqual({ code: "systemLocalGrid", name: "Plant" });
    expect(refusalOf(() => createTransform(WGS84, plant))).toEqual({ code: "systemLocalGrid", name: "Plant" });
  });

  test("changes unit, and warns on the way to another local grid", () => {
    const metric = createTransform(plant, withUnit(plant, "metre"));
    expect(metric.point({ east: 1000, north: -100, height: 10 })).toEqual({
      east: 304.8,
      north: -30.48,
      height: 3.048,
    });
    expect(metric.remarks).toEqual([]);
    expect(remarkCodes(plant, localGrid("Mine", "foot"))).toEqual(["localGridsDiffer"]);
  });
});

test.each([
  ["a zone prefix in a grid without one", "4547", "4326", 38_500_000, 3_380_000],
  ["no zone prefix in a grid with one", "4526", "4326", 500_000, 3_380_000],
  ["a northing past the pole", "4547", "4326", 500_000, 38_500_000],
  ["grid numbers as degrees", "4326", "4547", 500_000, 3_380_000],
  ["grid numbers as degrees, unconverted", "4326", "4326", 500_000, 3_380_000],
  ["the far side of the Earth", "4326", "4547", -66, 30],
  ["the pole on a Mercator", "4326", "3857", 0, 90],
  ["a missing number", "4547", "4326", NaN, 3_380_000],
])("%s gives no position", (_, from, to, east, north) => {
  expect(between(from, to).point({ east, north, height: 0 })).toBeNull();
});

test("columns convert into new arrays, with NaN for what cannot be converted", () => {
  const east = Float64Array.of(502087.72065, 38_500_000);
  const north = Float64Array.of(4543984.8819, 3_380_000);
  const moved = between("4547", "4490").columns({ east, north, height: Float64Array.of(NaN, 5) });
  // From crs.json.
  expect([...moved.east]).toEqual([expect.closeTo(114.024825412, 8), NaN]);
  expect([...moved.north]).toEqual([expect.closeTo(41.030717377, 8), NaN]);
  expect([...moved.height]).toEqual([NaN, 5]);
  expect(east[0]).toBe(502087.72065);
});

test("a degree of the equator is 1/360 of its length", () => {
  expect(geodesicDistance([179.5, 0], [-179.5, 0])).toBeCloseTo((2 * Math.PI * 6378137) / 360, 6);
});
