import { expect, it } from "vitest";
import { readTypedPosition } from "#core/survey/typed-position.ts";

it.each([
  ["3375600.25 528400.125", 3375600.25, 528400.125],
  ["3375600.25,528400.125", 3375600.25, 528400.125],
  ["3375600.25,528400.125,21.5", 3375600.25, 528400.125],
  ["3375600,25 528400,125", 3375600.25, 528400.125],
  ["3375600,25; 528400,125", 3375600.25, 528400.125],
  ["3375600.25\t528400.125\t21.5", 3375600.25, 528400.125],
  ["E528400.125 N3375600.25", 3375600.25, 528400.125],
  ["N 3375600.25, E 528400.125", 3375600.25, 528400.125],
  ["N 3375600.25 E 528400.125", 3375600.25, 528400.125],
  ["-33.5, -70.25", -33.5, -70.25],
  ["30.5，114.25", 30.5, 114.25],
  ["70.25W 33.5S", -33.5, -70.25],
  ["30°30′00″N 114°15′00″E", 30.5, 114.25],
  ["30° 30′ 00″ N 114° 15′ 00″ E", 30.5, 114.25],
  ["东经114.25 北纬30.5", 30.5, 114.25],
  ["37°45′ в.д., 55°30′ с.ш.", 55.5, 37.75],
])("reads %s", (text, north, east) => {
  expect(readTypedPosition(text)).toMatchObject({ north, east });
});

it("says what the letters and marks settle", () => {
  expect(readTypedPosition("35°12'N 80°49'W")).toMatchObject({ ordered: true, angular: true });
  expect(readTypedPosition("35.2 -80.8")).toMatchObject({ ordered: false, angular: false });
});

it.each(["", "P16", "1001", "30.5", "CP1 CP2", "1 2 3 4 5", "30.5N 31.5N", "114E 115W"])(
  "finds no position in '%s'",
  (text) => {
    expect(readTypedPosition(text)).toBeNull();
  },
);
