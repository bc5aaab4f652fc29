import { describe, expect, it } from "vitest";
import { readBearing, readDegrees, readLength, splitPasted } from "#core/survey/drawing/typed-numbers.ts";
import { readCoordinates, readLeg, readOffsets } from "#core/survey/drawing/typed-vertex.ts";
import { DEGREES, GRID, vertex } from "./support.ts";

const ENGLISH = { notation: "degrees", decimalComma: false } as const;
const RUSSIAN = { notation: "degrees", decimalComma: true } as const;
const PACKED = { notation: "dd.mmss", decimalComma: false } as const;

describe("a length", () => {
  it.each([
    ["3375600.250", 3375600.25, 3],
    ["3375600,250", 3375600.25, 3],
    ["3 375 600,25", 3375600.25, 2],
    ["3\u00a0375\u202f600.25", 3375600.25, 2],
    ["3,375,600.25", 3375600.25, 2],
    ["3.375.600,25", 3375600.25, 2],
    ["3'375'600.25", 3375600.25, 2],
    ["3,375,600", 3375600, 0],
    ["528,400.125", 528400.125, 3],
    ["１２．５０", 12.5, 2],
    ["12。5", 12.5, 1],
    ["−0,125", -0.125, 3],
    ["12.345", 12.345, 3],
    ["12,5", 12.5, 1],
    [" +.5 ", 0.5, 1],
    ["\ufeff12.5 m", 12.5, 1],
    ["12,5м", 12.5, 1],
    ["12.5米", 12.5, 1],
  ])("%s is %d", (text, value, places) => expect(readLength(text, "metre", ENGLISH)).toEqual([value, places]));

  it.each([
    ["12,345", "commaUnclear"],
    ["12.5 ft", "otherUnit"],
    ["12.5'", "otherUnit"],
    ["12.5 mm", "notNumber"],
    ["12 5", "notNumber"],
    ["1.2.3", "notNumber"],
    ["1,234,56", "notNumber"],
    ["1e5", "notNumber"],
    ["0x10", "notNumber"],
    ["--5", "notNumber"],
    ["Infinity", "notNumber"],
    ["12345678901", "notNumber"],
  ])("%s is %s", (text, reason) => expect(readLength(text, "metre", ENGLISH)).toBe(reason));

  it("has a decimal comma in Russian, and feet on a layer in feet", () => {
    expect(readLength("12,345", "metre", RUSSIAN)).toEqual([12.345, 3]);
    expect([readLength("12.5'", "us-foot", ENGLISH), readLength("3 m", "foot", ENGLISH)]).toEqual([
      [12.5, 1],
      "otherUnit",
    ]);
  });
});

describe("a bearing", () => {
  it.each([
    ["45.5", 45.5],
    ["45,5", 45.5],
    ["045°30′", 45.5],
    [`45°30'36"`, 45.51],
    ["45º30’36”", 45.51],
    ["45 30 36", 45.51],
    ["45-30-36", 45.51],
    ["45.30.36", 45.51],
    ["45d30m36s", 45.51],
    ["45d30'36\"", 45.51],
    ["45度30分36秒", 45.51],
    ["360", 0],
    ["N 45°30′ E", 45.5],
    ["s45-30-00e", 134.5],
    ["S 45 30 W", 225.5],
    ["N45.5W", 314.5],
    ["N 0 W", 0],
    ["SW 45.5", 225.5],
    ["ЮВ: 45°30′", 134.5],
    ["45°30′ сз", 314.5],
    ["CВ 10", 10],
    ["北偏东45°30′", 45.5],
    ["南45°30′西", 225.5],
    ["W", 270],
    ["正南", 180],
  ])("%s is %d°", (text, degrees) => expect(readBearing(text, ENGLISH)).toBeCloseTo(degrees, 10));

  it.each([
    ["12.29", 12 + 29 / 60],
    ["114.30155", 114 + 30 / 60 + 15.5 / 3600],
    ["S12.3W", 192.5],
    ["12°30′", 12.5],
  ])("%s in dd.mmss is %d°", (text, degrees) => expect(readBearing(text, PACKED)).toBeCloseTo(degrees, 10));

  it.each([
    ["361", "bearingRange"],
    ["-10", "bearingRange"],
    ["N 91 E", "quadrantRange"],
    ["45 W", "notAngle"],
    ["S 45", "notAngle"],
    ["45°61′", "notAngle"],
    ["1e2", "notAngle"],
    ["100g", "notAngle"],
  ])("%s is %s", (text, reason) => expect(readBearing(text, ENGLISH)).toBe(reason));

  it("has no 75 minutes in dd.mmss", () => expect(readBearing("12.75", PACKED)).toBe("notPacked"));
});

it.each([
  ["30,500400", "north", [30.5004, 6]],
  ["30.50 S", "north", [-30.5, 2]],
  ["-0°30′", "east", [-0.5, 255]],
  ["114d30m00s", "east", [114.5, 255]],
  ["55°45′ с.ш.", "north", [55.75, 255]],
  ["114.3 E", "north", "otherAxis"],
  ["30.5 S", "east", "otherAxis"],
  ["114.3", "north", "beyondGlobe"],
] as const)("%s as %s is %s", (text, axis, expected) => expect(readDegrees(text, axis, ENGLISH)).toEqual(expected));

it.each([
  ["3375600.25\t528400.125\t21.5\r\n", ["3375600.25", "528400.125", "21.5"]],
  ["3375600,25; 528400,125", ["3375600,25", "528400,125"]],
  ["3375600,25 528400,125", ["3375600,25", "528400,125"]],
  ["3375600.25,528400.125", ["3375600.25", "528400.125"]],
  ["30.5, 114.3", ["30.5", "114.3"]],
  ["3375600,25, 528400", ["3375600,25", "528400"]],
  ["3 375 600,25", null],
  ["528,400.125", null],
  ["3375600,25", null],
  ["30 30 15.5", null],
])("a paste of %j is %j", (text, parts) => expect(splitPasted(text)).toEqual(parts));

describe("a typed vertex", () => {
  const from = vertex("3375600.250 528400.125 21.500");

  it("keeps its digits, and has no height unless one is typed", () => {
    expect(readCoordinates(GRID, { north: "3375600,250", east: "528400.1", height: " " }, ENGLISH).vertex).toEqual({
      north: 3375600.25,
      east: 528400.1,
      height: null,
      decimals: [3, 1, 255],
    });
  });

  it("is none while a field is wrong, even an optional one", () => {
    expect(readCoordinates(GRID, { north: "1", east: "2", height: "x" }, ENGLISH)).toEqual({
      vertex: null,
      misread: { height: "notNumber" },
    });
    expect(readLeg(GRID, from, { bearing: "10", distance: "0" }, ENGLISH)).toEqual({
      vertex: null,
      misread: { distance: "notPositive" },
    });
  });

  it("lies at a bearing clockwise from north", () => {
    // 20 cos 30° is 17.3205081.
    expect(readLeg(GRID, from, { bearing: "N30W", distance: "20" }, ENGLISH).vertex).toMatchObject({
      north: 3375617.5705081,
      east: 528390.125,
      height: null,
    });
    expect(readLeg(GRID, from, { bearing: "180", distance: "12.3", rise: "-0.2" }, ENGLISH).vertex).toEqual({
      north: 3375587.95,
      east: 528400.125,
      height: 21.3,
      decimals: [3, 3, 3],
    });
  });

  it("lies along the geodesic in degrees", () => {
    // From PROJ: echo 60 30 45 1000 | geod +ellps=WGS84 -f %.9f
    const end = readLeg(DEGREES, vertex("60 30"), { bearing: "45", distance: "1000" }, ENGLISH).vertex;
    expect(end).toMatchObject({ north: expect.closeTo(60.006346147, 8), east: expect.closeTo(30.012674592, 8) });
  });

  it("lies at offsets, of which any may be left out", () => {
    expect(readOffsets(GRID, from, { eastward: "-0.1" }, ENGLISH).vertex).toMatchObject({
      north: 3375600.25,
      east: 528400.025,
    });
  });
});
